extends Control
## The objective, the count of moves, the controls, messages and the crosshair.

const Controls := preload("controls.gd")
const Room := preload("../puzzle_rooms/room.gd")
const GOLD := Color(1, 0.76, 0.28)

var _title: Label
var _objective: Label
var _instruction: Label
var _moves: Label
var _par: Label
var _headline: Label
var _message: Label
var _legend: Label
var _fade: Tween
var _has_overview := false
var _gamepad := false
var _cursor := Vector2.ZERO
var _on_part := false
var _hinted: Node3D
var _travel: Vector3

var _task := _panel(PRESET_TOP_LEFT, GROW_DIRECTION_END, GROW_DIRECTION_END)
var _score := _panel(PRESET_TOP_RIGHT, GROW_DIRECTION_BEGIN, GROW_DIRECTION_END)
var _notice := _panel(PRESET_CENTER_BOTTOM, GROW_DIRECTION_BOTH, GROW_DIRECTION_BEGIN, 70)
var _controls := _panel(PRESET_CENTER_BOTTOM, GROW_DIRECTION_BOTH, GROW_DIRECTION_BEGIN)


func _ready() -> void:
	_title = _label(_task, "Note", HORIZONTAL_ALIGNMENT_LEFT)
	_objective = _label(_task, "Lead", HORIZONTAL_ALIGNMENT_LEFT)
	_instruction = _label(_task, "Note", HORIZONTAL_ALIGNMENT_LEFT)
	_moves = _label(_score, "Heading")
	_par = _label(_score, "Note")
	_headline = _label(_notice, "Heading")
	_message = _label(_notice, "")
	_legend = _label(_controls, "Note")
	_notice.modulate.a = 0


func _input(event: InputEvent) -> void:
	if event.is_pressed() and not event is InputEventAction:
		_gamepad = event is InputEventJoypadButton or event is InputEventJoypadMotion
		_show_legend()


func _draw() -> void:
	if is_instance_valid(_hinted):
		_draw_hint()
	if Input.mouse_mode != Input.MOUSE_MODE_VISIBLE or _gamepad:
		draw_circle(_cursor, 4, Color(0, 0, 0, 0.5), true, -1, true)
		draw_circle(_cursor, 2.5, Color.WHITE, true, -1, true)
		if _on_part:
			draw_arc(_cursor, 11, 0, TAU, 32, GOLD, 2, true)


## With no room, as in a corridor, only the controls show.
func show_room(room: Room, title: String) -> void:
	_task.visible = room != null
	_score.visible = room != null
	_has_overview = room != null and room.has_node("Overview")
	_show_legend()
	if room:
		_title.text = title
		_objective.text = "The door is open" if room.is_solved else room.table.objective
		_instruction.text = "Walk on, or reset to play again" if room.is_solved else room.table.instruction
		_moves.text = str(room.move_count)
		_par.text = "moves  ·  par %d" % room.table.par if room.table.par else "moves"
		_task.reset_size()


func aim(cursor: Vector2, on_part: bool, hinted: Node3D, travel: Vector3) -> void:
	_travel = travel
	_hinted = hinted
	_cursor = cursor
	_on_part = on_part
	queue_redraw()


func say(message: String, headline := "", seconds := 3.0) -> void:
	_message.text = message
	_headline.text = headline
	_headline.visible = headline != ""
	hush()
	_notice.modulate.a = 1
	_fade = create_tween()
	_fade.tween_property(_notice, "modulate:a", 0.0, 0.4).set_delay(seconds)


func hush() -> void:
	if _fade:
		_fade.kill()
	_notice.modulate.a = 0


func throw_confetti() -> void:
	var confetti := CPUParticles2D.new()
	confetti.position = Vector2(size.x / 2, size.y - 130)
	confetti.amount = 120
	confetti.lifetime = 2.5
	confetti.one_shot = true
	confetti.explosiveness = 0.95
	confetti.direction = Vector2.UP
	confetti.spread = 50
	confetti.initial_velocity_min = 400
	confetti.initial_velocity_max = 1000
	confetti.angular_velocity_max = 500
	confetti.scale_amount_min = 5
	confetti.scale_amount_max = 10
	confetti.color_initial_ramp = Gradient.new()
	confetti.color_initial_ramp.colors = [GOLD, Color.TURQUOISE]
	confetti.color_initial_ramp.add_point(0.5, Color.HOT_PINK)
	confetti.finished.connect(confetti.queue_free)
	add_child(confetti)


## A ring round the part, and for a slide an arrow.
func _draw_hint() -> void:
	var middle := _hinted.global_position
	if _hinted is MeshInstance3D:
		middle = _hinted.to_global(_hinted.get_aabb().get_center())
	var from := _on_screen(middle)
	var to := _on_screen(middle + _travel)
	var back := to.direction_to(from)
	var radius := 26 + 4 * sin(Time.get_ticks_msec() / 160.0)
	for stroke: Array in [[Color.BLACK, 8], [Color.WHITE, 4]]:
		draw_arc(from, radius, 0, TAU, 40, stroke[0], stroke[1], true)
		if from.distance_to(to) > radius:
			var head := [to + 18 * back.rotated(0.6), to, to + 18 * back.rotated(-0.6)]
			draw_line(from - radius * back, to, stroke[0], stroke[1], true)
			draw_polyline(head, stroke[0], stroke[1], true)


## Where a point is drawn, or the edge of the screen that is nearest to it.
func _on_screen(middle: Vector3) -> Vector2:
	var camera := get_viewport().get_camera_3d()
	var seen := camera.to_local(middle)
	var point := camera.unproject_position(middle) if seen.z < 0 else Vector2(signf(seen.x) * size.x * 2, size.y / 2)
	return point.clamp(Vector2.ZERO, size)


func _show_legend() -> void:
	var entries: Array = Controls.GAMEPAD_LEGEND if _gamepad else Controls.KEYBOARD_LEGEND
	var useful := entries.filter(func(entry: String) -> bool: return _has_overview or not entry.ends_with("view"))
	_legend.text = "     ·     ".join(useful)


func _panel(corner: LayoutPreset, across: GrowDirection, down: GrowDirection, margin := 16) -> PanelContainer:
	var panel := PanelContainer.new()
	panel.set_anchors_and_offsets_preset(corner, PRESET_MODE_MINSIZE, margin)
	panel.grow_horizontal = across
	panel.grow_vertical = down
	panel.add_child(VBoxContainer.new())
	for control: Control in [panel, panel.get_child(0)]:
		control.mouse_filter = MOUSE_FILTER_IGNORE
	add_child(panel)
	return panel


func _label(panel: PanelContainer, style: String, alignment := HORIZONTAL_ALIGNMENT_CENTER) -> Label:
	var label := Label.new()
	label.theme_type_variation = style
	label.horizontal_alignment = alignment
	panel.get_child(0).add_child(label)
	return label
