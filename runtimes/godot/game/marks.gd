extends Control
## Draws over the world: the crosshair, the rings and the arrow of a hint, the player on a board, and opened gates.

const Hands := preload("hands.gd")
const Hud := preload("hud.gd")
const Player := preload("player.gd")
const Room := preload("../puzzle_rooms/room.gd")
const GATE_SECONDS := 8.0
const RING_EDGE := Vector2(30, 30)  # so that the ring of a part that is out of view shows whole
const EDGE := Vector2(60, 130)  # of the screen, at which marks stop

var _gates := {}  # for how many more seconds each place is marked

@onready var _hands: Hands = $"../Hands"
@onready var _hud: Hud = $"../Hud"
@onready var _player: Player = $"../Player"


func _process(delta: float) -> void:
	visible = _hud.visible
	for place: Vector3 in _gates.keys():
		_gates[place] -= delta
		if _gates[place] < 0:
			_gates.erase(place)
	queue_redraw()


func _draw() -> void:
	for part: Node3D in _hands.hinted:
		_draw_hint(Room.box_of(part).get_center(), _hands.hinted_travel)
	for place: Vector3 in _gates:
		_draw_gate(place)
	if not _player.eyes.current:
		_draw_player()
	if _player.eyes.current or _hud.uses_gamepad:
		draw_circle(_hands.cursor, 4, Color(0, 0, 0, 0.5), true, -1, true)
		draw_circle(_hands.cursor, 2.5, Color.WHITE, true, -1, true)
		if _hands.aimed:
			draw_arc(_hands.cursor, 11, 0, TAU, 32, _hud.accent, 2, true)


## Marks a place for a while, through walls, and at the edge of the screen when it is not in view.
func point_to(place: Vector3) -> void:
	_gates[place] = GATE_SECONDS


func _draw_hint(middle: Vector3, travel: Vector3) -> void:
	var from := _on_screen(middle)
	var to := _on_screen(middle + travel)
	var back := to.direction_to(from)
	var radius := 22 + 3 * sin(Time.get_ticks_msec() / 160.0)
	for stroke: Array in [[Color.BLACK, 7], [Color.WHITE, 3]]:
		draw_arc(from, radius, 0, TAU, 40, stroke[0], stroke[1], true)
		if from.distance_to(to) > radius:
			var head := [to + 18 * back.rotated(0.6), to, to + 18 * back.rotated(-0.6)]
			draw_line(from - radius * back, to, stroke[0], stroke[1], true)
			draw_polyline(head, stroke[0], stroke[1], true)


func _draw_gate(place: Vector3) -> void:
	var at := _on_screen(place).clamp(EDGE, size - EDGE)
	_draw_shape([at + Vector2(0, -14), at + Vector2(11, 0), at + Vector2(0, 14), at + Vector2(-11, 0)])
	_draw_caption(tr("%d m") % roundi(place.distance_to(_player.global_position)), at + Vector2(0, 34))


## Draws an arrowhead where the player stands, pointing the way they face.
func _draw_player() -> void:
	var camera := get_viewport().get_camera_3d()
	var feet := camera.unproject_position(_player.global_position)
	var ahead := feet.direction_to(camera.unproject_position(_player.to_global(Vector3.FORWARD * 0.2)))
	var at := feet.clamp(_hud.free_area().position, _hud.free_area().end + Vector2(0, 12))
	if ahead and camera.to_local(_player.global_position).z < 0:
		_draw_shape([at + 15 * ahead, at + 13 * ahead.rotated(2.4), at - 4 * ahead, at + 13 * ahead.rotated(-2.4)])
		_draw_caption(tr("You"), at + Vector2(0, 32))


func _draw_shape(points: PackedVector2Array) -> void:
	draw_colored_polygon(points, _hud.accent)
	draw_polyline(points + points.slice(0, 1), Color.BLACK, 2, true)


func _draw_caption(text: String, at: Vector2) -> void:
	var font := _hud.get_theme_default_font()
	draw_string_outline(font, at - Vector2(100, 0), text, HORIZONTAL_ALIGNMENT_CENTER, 200, 16, 6, Color.BLACK)
	draw_string(font, at - Vector2(100, 0), text, HORIZONTAL_ALIGNMENT_CENTER, 200, 16)


## Where a point is drawn, or the edge of the screen that is nearest to it.
func _on_screen(point: Vector3) -> Vector2:
	var camera := get_viewport().get_camera_3d()
	var seen := camera.to_local(point)
	var aside := Vector2(size.x if seen.x > 0 else 0.0, size.y / 2)
	return (camera.unproject_position(point) if seen.z < 0 else aside).clamp(RING_EDGE, size - RING_EDGE)
