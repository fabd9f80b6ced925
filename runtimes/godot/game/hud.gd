extends Control
## Shows the task, the count of moves, the rules, messages and the controls.

const Controls := preload("controls.gd")
const Room := preload("../puzzle_rooms/room.gd")
const MARGIN := 14
const TASK_WIDTH := 560
const MESSAGE_WIDTH := 760
const RULES_WIDTH := 262
const SCORE_WIDTH := 200
const PADDING := 36  # inside a panel, on both sides together
const ICON_SIZE := 26
const SHARPNESS := 3.0  # at which pictures are drawn, for large screens

var uses_gamepad := false
var accent: Color:
	get:
		return get_theme_color("font_color", "Heading")
var shows_rules: bool:
	get:
		return _rules.visible
	set(value):
		_rules.visible = value and _room != null and not _room.table.lesson.is_empty()

var _room: Room
var _is_board_view := false
var _fade: Tween
var _task := _panel(PRESET_TOP_LEFT, GROW_DIRECTION_END, GROW_DIRECTION_END)
var _score := _panel(PRESET_TOP_RIGHT, GROW_DIRECTION_BEGIN, GROW_DIRECTION_END)
var _rules := _panel(PRESET_CENTER_RIGHT, GROW_DIRECTION_BEGIN, GROW_DIRECTION_BOTH)
var _notice := _panel(PRESET_CENTER_BOTTOM, GROW_DIRECTION_BOTH, GROW_DIRECTION_BEGIN)
var _controls := _panel(PRESET_CENTER_BOTTOM, GROW_DIRECTION_BOTH, GROW_DIRECTION_BEGIN)
var _title := _label(_task, "Caption", HORIZONTAL_ALIGNMENT_LEFT)
var _objective := _label(_task, "Lead", HORIZONTAL_ALIGNMENT_LEFT)
var _instruction := _label(_task, "Note", HORIZONTAL_ALIGNMENT_LEFT)
var _moves := _label(_score, "Heading")
var _par := _label(_score, "Note")
var _headline := _label(_notice, "Heading")
var _message := _label(_notice, "")
var _legend := _label(_controls, "Note")


func _ready() -> void:
	var window := get_window()
	var side := mini(window.content_scale_size.x, window.content_scale_size.y)
	window.content_scale_size = Vector2i(side, side)  # so that a tall window has text as large as a wide one
	_notice.modulate.a = 0
	_rules.get_child(0).add_theme_constant_override("separation", 9)
	show_room(null, "")
	resized.connect(_on_resized)
	_task.resized.connect(_arrange)
	_rules.resized.connect(_arrange, CONNECT_DEFERRED)
	_controls.resized.connect(_arrange)


func _input(event: InputEvent) -> void:
	if event.is_pressed() and event is not InputEventAction:
		uses_gamepad = event is InputEventJoypadButton or event is InputEventJoypadMotion
		show_controls(_is_board_view)


## Shows how a room stands. With none, as in a corridor, only the controls show.
func show_room(room: Room, title: String) -> void:
	if room != _room or not room:
		_room = room
		_rules.hide()
		_fill_rules()
	_task.visible = room != null
	_score.visible = room != null
	show_controls(_is_board_view)
	if not room:
		return
	var table := room.table
	var instruction := tr("Jump on a plate, or click it") if table.walked_on else tr(table.instruction)
	var width := minf(TASK_WIDTH, _widest() - SCORE_WIDTH)
	_wrap(_title, title, width)
	_wrap(_objective, tr("Solved") if room.is_solved else tr(table.words.get("objective", table.objective)), width)
	_instruction.text = tr("Walk on, or reset to play again") if room.is_solved else instruction
	_moves.text = str(room.move_count)
	_par.text = tr("moves  ·  par %d") % table.par if table.par else tr("moves")


func show_controls(is_board_view: bool) -> void:
	_is_board_view = is_board_view
	var entries := {"walk_forward": tr("Move the view") if is_board_view else tr("Walk")}
	if _room and _room.has_node("Overview"):
		entries.overview = tr("Back") if is_board_view else tr("Board view")
	if _room:
		entries.merge({"undo": tr("Undo"), "reset": tr("Reset"), "hint": tr("Hint"), "rules": tr("Rules")})
	entries.pause = tr("Menu")
	var texts := PackedStringArray()
	for action: String in entries:
		var key := Controls.walking_keys(uses_gamepad) if action == "walk_forward" else Controls.name_of(action, uses_gamepad)
		texts.append(("%s  %s" % [key, entries[action]]).replace(" ", "\u00a0"))  # a line breaks only between entries
	_wrap(_legend, "    ·    ".join(texts), _widest())


## Takes the colours of a room's theme, unless theme.tres turns that off.
func take_colours(colours: Dictionary) -> void:
	if colours.is_empty() or not get_theme_constant("colours_of_rooms", "Game"):
		return
	var bright := Color(colours.accent).lightened(0.1)
	var dark := Color(colours.backdrop)
	for style: String in ["Heading", "Caption"]:
		theme.set_color("font_color", style, bright)
	theme.get_stylebox("panel", "PanelContainer").bg_color = Color(dark, 0.86)
	theme.get_stylebox("normal", "Button").bg_color = dark.lightened(0.1)
	theme.get_stylebox("focus", "Button").border_color = bright
	theme.get_stylebox("grabber_area", "HSlider").bg_color = bright


## The part of the screen that the panels leave free.
func free_area() -> Rect2:
	var top := maxf(_task.get_rect().end.y, _score.get_rect().end.y)
	var side := 0.0
	if _rules.visible and _is_tall():
		top = _rules.get_rect().end.y
	elif _rules.visible:
		side = _rules.size.x + MARGIN
	return Rect2(Vector2.ZERO, size).grow_individual(0, -top, -side, -_controls.size.y - 64).grow(-4)


func say(message: String, headline := "", seconds := 3.5) -> void:
	_wrap(_message, message, minf(MESSAGE_WIDTH, _widest()))
	_headline.text = headline
	_headline.visible = headline != ""
	hush()
	_notice.modulate.a = 1
	_fade = create_tween()
	_fade.tween_property(_notice, "modulate:a", 0.0, 0.4).set_delay(maxf(seconds, message.length() / 14.0))


## Adds a line to the message that shows, or else says it alone.
func add_line(line: String) -> void:
	if _notice.modulate.a == 1:
		say(_message.text + "\n" + line, _headline.text, 6)
	else:
		say(line, "", 6)


func hush() -> void:
	if _fade:
		_fade.kill()
	_notice.modulate.a = 0


func moves_in_words(count: int) -> String:
	return tr("1 move") if count == 1 else tr("%d moves") % count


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
	confetti.color_initial_ramp.colors = [accent, Color.TURQUOISE]
	confetti.color_initial_ramp.add_point(0.5, Color.HOT_PINK)
	confetti.finished.connect(confetti.queue_free)
	add_child(confetti)


func _on_resized() -> void:
	show_room(_room if is_instance_valid(_room) else null, _title.text)
	_wrap(_message, _message.text, minf(MESSAGE_WIDTH, _widest()))
	_arrange()


## Puts messages above the controls, and the rules at the side or, in a tall window, under the task.
func _arrange() -> void:
	_notice.offset_bottom = -MARGIN - _controls.size.y - 6
	_notice.offset_top = _notice.offset_bottom
	var middle := maxf(_task.get_rect().end.y, _score.get_rect().end.y) + MARGIN + _rules.size.y / 2
	_rules.offset_top = middle - size.y / 2 if _is_tall() else 0.0
	_rules.offset_bottom = _rules.offset_top


func _is_tall() -> bool:
	return size.y > 1.2 * size.x


## The width of the longest line that fits on the screen.
func _widest() -> float:
	return size.x - 2 * MARGIN - PADDING


func _fill_rules() -> void:
	var column := _rules.get_child(0)
	for child in column.get_children():
		child.free()
	if not _room or _room.table.lesson.is_empty():
		return
	var lesson := _room.table.lesson
	_label(_rules, "Caption", HORIZONTAL_ALIGNMENT_LEFT).text = tr("How it works")
	column.add_child(_picture(lesson.picture, Vector2(RULES_WIDTH, 90)))
	_wrap(_label(_rules, "", HORIZONTAL_ALIGNMENT_LEFT), tr(lesson.rule), RULES_WIDTH)
	for meaning: Dictionary in lesson.signs:
		var row := HBoxContainer.new()
		row.add_theme_constant_override("separation", 10)
		row.add_child(_picture(meaning.icon, Vector2(ICON_SIZE, ICON_SIZE)))
		column.add_child(row)
		var text := _label(_rules, "Note", HORIZONTAL_ALIGNMENT_LEFT)
		text.reparent(row)
		_wrap(text, tr(meaning.text), RULES_WIDTH - ICON_SIZE - 10)


func _picture(svg: String, least: Vector2) -> TextureRect:
	var image := Image.new()
	image.load_svg_from_string(svg, SHARPNESS)
	image.generate_mipmaps()
	var picture := TextureRect.new()
	picture.texture = ImageTexture.create_from_image(image)
	picture.texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	picture.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	picture.custom_minimum_size = least
	picture.mouse_filter = MOUSE_FILTER_IGNORE
	return picture


## Sets a label's text, which breaks into lines only where it would be wider than `widest`.
func _wrap(label: Label, text: String, widest: float) -> void:
	var font_size := label.get_theme_font_size("font_size")
	var natural := label.get_theme_font("font").get_multiline_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size)
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART if natural.x > widest else TextServer.AUTOWRAP_OFF
	label.custom_minimum_size.x = minf(natural.x, widest)
	label.text = text
	label.size.x = label.custom_minimum_size.x


func _panel(corner: LayoutPreset, across: GrowDirection, down: GrowDirection) -> PanelContainer:
	var panel := PanelContainer.new()
	panel.set_anchors_and_offsets_preset(corner, PRESET_MODE_MINSIZE, MARGIN)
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
