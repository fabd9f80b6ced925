extends Node3D
## Aims at the parts of a room, uses them, and tints the one that is aimed at, hinted or blocked.

const Controls := preload("controls.gd")
const Room := preload("../puzzle_rooms/room.gd")
const Player := preload("player.gd")
const VIEW_REACH := 1000.0  # of the board view
const AIMED := Color(1, 1, 1, 0.16)
const HINTED := Color(0.1, 0.85, 1, 0.55)
const GHOST := Color(0.7, 0.95, 1, 0.3)
const BLOCKED := Color(1, 0.1, 0.05, 0.6)
const CURSOR_SPEED := 700.0

var player: Player
var room: Room:
	set(value):
		if is_instance_valid(room):
			room.pointer.cancel()
		clear_hint()
		_mark("aimed", null)
		_mark("blocked", null)
		room = value
## The point of the screen that is aimed at.
var cursor: Vector2
var aimed: Node3D:
	get:
		return _marked.get("aimed")
var hinted: Node3D:
	get:
		return _marked.get("hinted")
## How far the hinted part should slide.
var hinted_travel: Vector3

var _marked := {}  # the part of each tint
var _tints := {"aimed": _material(AIMED), "hinted": _material(HINTED, true), "blocked": _material(BLOCKED)}
var _ghost: Node3D
var _fade: Tween
var _using := false


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		cursor = event.position
	if event.is_action("use") and event.is_action_pressed("use") != _using:  # a trigger repeats its events
		_using = not _using
		if room and _using:
			_along_ray(room.pointer.press)
		elif room:
			_along_ray(room.pointer.drag)
			room.pointer.release()


func _process(delta: float) -> void:
	cursor += Controls.look() * CURSOR_SPEED * delta
	_tints.hinted.albedo_color.a = HINTED.a * (0.7 + 0.3 * sin(Time.get_ticks_msec() / 160.0))
	if not room:
		return
	_along_ray(room.pointer.drag)
	var part: Node3D = room.pointer.held if room.pointer.held else _along_ray(room.pointer.part_at)
	_mark("aimed", null if room.is_solved else part)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PAUSED and room:  # the release would go unseen
		_using = false
		room.pointer.cancel()


## Tints the move's part, and shows where a slide would leave it.
func show_hint(move: Variant) -> void:
	clear_hint()
	var part := room.part_for(move)
	_mark("hinted", part)
	hinted_travel = room.travel_of(move)
	if part and hinted_travel:
		_ghost = Node3D.new()
		add_child(_ghost)
		for mesh in _meshes(part):
			var copy := MeshInstance3D.new()
			copy.mesh = mesh.mesh
			copy.material_override = _material(GHOST)
			_ghost.add_child(copy)
			copy.global_transform = mesh.global_transform.translated(hinted_travel)


func clear_hint() -> void:
	_mark("hinted", null)
	if _ghost:
		_ghost.queue_free()
	_ghost = null


func show_blocked(move: Variant) -> void:
	_mark("blocked", room.part_for(move))
	if _fade:
		_fade.kill()
	_fade = create_tween()
	_fade.tween_property(_tints.blocked, "albedo_color:a", 0.0, 0.5).from(BLOCKED.a)
	_fade.tween_callback(_mark.bind("blocked", null))


## Calls one of the pointer's methods with the ray under the cursor.
func _along_ray(method: Callable) -> Variant:
	var screen := get_viewport().get_visible_rect()
	var camera := get_viewport().get_camera_3d()
	if camera != player.eyes:
		cursor = cursor.clamp(screen.position, screen.end)
		room.pointer.reach = VIEW_REACH
		return method.call(camera.project_position(cursor, camera.near), camera.project_ray_normal(cursor))
	cursor = screen.get_center()
	room.pointer.reach = player.reach
	return method.call(camera.global_position, -camera.global_basis.z) if player.is_standing else null


func _mark(tint: String, part: Node3D) -> void:
	var before: Node3D = _marked.get(tint)
	if before == part:
		return
	_marked[tint] = part
	for changed: Node3D in [before, part]:
		var strongest: Material = null
		for each: String in _tints:
			if _marked.get(each) == changed:
				strongest = _tints[each]
		for mesh in _meshes(changed):
			mesh.material_overlay = strongest


func _meshes(part: Node3D) -> Array[MeshInstance3D]:
	var meshes: Array[MeshInstance3D] = []
	if part:
		meshes.assign(part.find_children("*", "MeshInstance3D", true, false))
	if part is MeshInstance3D:
		meshes.append(part)
	return meshes


static func _material(colour: Color, through_walls := false) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.albedo_color = colour
	material.no_depth_test = through_walls
	return material
