extends Node3D
## Aims at the parts of a room and uses them. It tints those that are aimed at, hinted or blocked.

const Controls := preload("controls.gd")
const Player := preload("player.gd")
const Room := preload("../puzzle_rooms/room.gd")
const AIMED := Color(1, 1, 1, 0.16)
const HINTED := Color(1, 1, 1, 0.7)
const HINT_STRIPES: Array[Color] = [Color(0.5, 1, 1), Color(0, 0.1, 0.35)]  # one of them stands out on any paint
const BLOCKED := Color(1, 0.1, 0.05, 0.6)
const DESTINATION := Color(0.7, 0.95, 1, 0.3)
const AFFECTED := Color(0.45, 0.9, 1, 0.7)
const GOAL := Color(0.2, 1, 0.55, 0.4)
const SIGN := "_Clue"  # ends the name of a switch's sign, which no tint may cover
const CURSOR_SPEED := 700.0
const VIEW_REACH := 1000.0  # of the board view

var room: Room:
	set(value):
		if is_instance_valid(room):
			room.pointer.cancel()
		clear_hint()
		_aim_at(null)
		_mark("blocked", [])
		show_goals(false)
		room = value
## The point of the screen that is aimed at.
var cursor: Vector2
var aimed: Node3D
var hinted: Array:
	get:
		return _marked.hinted
## How far the hinted part should slide.
var hinted_travel: Vector3

var _marked := {"aimed": [], "hinted": [], "blocked": []}  # the parts of each tint, the weakest first
var _tints := {"aimed": _material(AIMED), "hinted": _striped(_material(HINTED, true)), "blocked": _material(BLOCKED)}
var _destination := _ghosts()
var _affected := _ghosts()
var _goals := _ghosts()
var _destination_tint := _material(DESTINATION)
var _affected_tint := _material(AFFECTED, true)
var _goal_tint := _material(GOAL, true)
var _fade: Tween
var _using := false

@onready var _player: Player = $"../Player"


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		cursor = event.position
	if event.is_action("use") and event.is_action_pressed("use", true) != _using:  # a trigger repeats its events
		_using = not _using
		if room and _using:
			_along_ray(room.pointer.press)
		elif room:
			_along_ray(room.pointer.drag)
			room.pointer.release()


func _process(delta: float) -> void:
	var screen := get_viewport().get_visible_rect()
	cursor = (cursor + Controls.look() * CURSOR_SPEED * delta).clamp(screen.position, screen.end)
	if _player.eyes.current:
		cursor = screen.get_center()
	var pulse := 0.7 + 0.3 * sin(Time.get_ticks_msec() / 160.0)
	_tints.hinted.albedo_color.a = HINTED.a * pulse
	_affected_tint.albedo_color.a = AFFECTED.a * pulse
	if room:
		_along_ray(room.pointer.drag)
		var part: Node3D = room.pointer.held if room.pointer.held else _along_ray(room.pointer.part_at)
		_aim_at(null if room.is_solved else part)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PAUSED and is_instance_valid(room):  # the release would go unseen
		_using = false
		room.pointer.cancel()


func show_nudge(parts: Array[Node3D]) -> void:
	clear_hint()
	_mark("hinted", parts)


## Tints the move's part, and shows where a slide would leave it.
func show_hint(move: Variant) -> void:
	clear_hint()
	var part := room.part_for(move)
	if part:
		_mark("hinted", [part])
		hinted_travel = room.travel_of(move)
	if hinted_travel:
		_add_ghost(_destination, part, part.global_transform.translated(hinted_travel), _destination_tint)


func clear_hint() -> void:
	_mark("hinted", [])
	hinted_travel = Vector3.ZERO
	_clear(_destination)


func show_blocked(move: Variant) -> void:
	var part := room.part_for(move)
	_mark("blocked", [part] if part else [])
	if _fade:
		_fade.kill()
	_fade = create_tween()
	_fade.tween_property(_tints.blocked, "albedo_color:a", 0.0, 0.5).from(BLOCKED.a)
	_fade.tween_callback(_mark.bind("blocked", []))


## Shows the room's target and checkpoints through the pieces that cover them, or stops doing so.
func show_goals(shown: bool) -> void:
	_clear(_goals)
	if shown:
		for goal in room.goals:
			_add_ghost(_goals, goal, goal.global_transform, _goal_tint)


## Tints a part, and the lights that using it would change.
func _aim_at(part: Node3D) -> void:
	if part == aimed:
		return
	aimed = part
	_mark("aimed", [part] if part else [])
	_clear(_affected)
	if part and room.table.previews:
		var lights := room.lights_changed_by(part)
		for light: Node3D in lights:
			_add_ghost(_affected, light, lights[light], _affected_tint)


## Calls one of the pointer's methods with the ray from the eyes, or with that under the board view's cursor.
func _along_ray(method: Callable) -> Variant:
	var camera := get_viewport().get_camera_3d()
	if camera != _player.eyes:
		room.pointer.reach = VIEW_REACH
		return method.call(camera.project_position(cursor, camera.near), camera.project_ray_normal(cursor))
	room.pointer.reach = _player.reach
	return method.call(camera.global_position, -camera.global_basis.z) if _player.is_standing else null


func _mark(tint: String, parts: Array) -> void:
	var changed: Array = _marked[tint] + parts
	_marked[tint] = parts
	for part: Node3D in changed:
		var strongest: Material = null
		for each: String in _marked:
			if part in _marked[each]:
				strongest = _tints[each]
		for mesh in Room.meshes_of(part):
			if not mesh.name.ends_with(SIGN):
				mesh.material_overlay = strongest


## Draws a see-through copy of a node at a global pose.
func _add_ghost(ghosts: Node3D, node: Node3D, pose: Transform3D, tint: Material) -> void:
	for mesh in Room.meshes_of(node):
		var copy := MeshInstance3D.new()
		copy.mesh = mesh.mesh
		copy.material_override = tint
		copy.transform = pose * node.global_transform.affine_inverse() * mesh.global_transform
		ghosts.add_child(copy)


func _ghosts() -> Node3D:
	var ghosts := Node3D.new()
	add_child(ghosts)
	return ghosts


func _clear(ghosts: Node3D) -> void:
	for ghost in ghosts.get_children():
		ghost.free()


static func _material(colour: Color, through_walls := false) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.albedo_color = colour
	material.no_depth_test = through_walls
	return material


static func _striped(material: StandardMaterial3D) -> StandardMaterial3D:
	var stripes := Image.create(32, 32, false, Image.FORMAT_RGB8)
	for x in 32:
		for y in 32:
			stripes.set_pixel(x, y, HINT_STRIPES[int((x + y) % 32 >= 20)])
	stripes.generate_mipmaps()
	material.albedo_texture = ImageTexture.create_from_image(stripes)
	material.uv1_triplanar = true
	material.uv1_world_triplanar = true
	material.uv1_triplanar_sharpness = 20
	material.uv1_scale = Vector3.ONE * 4
	return material
