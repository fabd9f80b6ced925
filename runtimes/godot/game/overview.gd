extends Node
## Steers a room's own camera: it pans over a board on the floor, and orbits a lattice.

const Controls := preload("controls.gd")
const Hud := preload("hud.gd")
const Room := preload("../puzzle_rooms/room.gd")
const ZOOM_STEP := 1.2
const MOST_ZOOM := 12.0
const FIRST_ORBIT := Vector2(0.3, -0.25)  # so that three sides show

## Null while the player sees through their own eyes.
var camera: Camera3D

var _room: Room
var _pivot: Node3D
var _rest: Transform3D
var _rest_fov: float
var _zoom := 1.0
var _board: AABB  # in the room's space
var _half: Vector2  # of the board as it is seen, in metres at the pivot
var _cut := {}  # whether each mesh of the shell is cut away

@onready var _hud: Hud = $"../Hud"


func _unhandled_input(event: InputEvent) -> void:
	if not camera:
		return
	if event.is_action_pressed("zoom_in"):
		_zoom = minf(_zoom * ZOOM_STEP, MOST_ZOOM)
	elif event.is_action_pressed("zoom_out"):
		_zoom = maxf(_zoom / ZOOM_STEP, 1)
	elif event is InputEventMouseMotion and event.button_mask & (MOUSE_BUTTON_MASK_RIGHT | MOUSE_BUTTON_MASK_MIDDLE):
		_steer(-event.relative / get_viewport().get_visible_rect().size.y)


func _process(delta: float) -> void:
	if camera:
		_fit()
		if Controls.walk():
			_steer(Controls.walk() * 0.7 * delta)


func open(room: Room) -> void:
	_room = room
	_pivot = room.get_node("Overview")
	_rest = _pivot.transform
	camera = _pivot.get_node("Camera")
	_rest_fov = camera.fov
	_zoom = 1
	_measure(room.find_child("Board", true, false))
	_fit()
	if _orbits():
		_steer(FIRST_ORBIT)
	camera.make_current()


func close() -> void:
	if not camera:
		return
	_pivot.transform = _rest
	camera.fov = _rest_fov
	camera.h_offset = 0
	camera.v_offset = 0
	camera = null
	for mesh: MeshInstance3D in _cut:
		RenderingServer.instance_set_visible(mesh.get_instance(), mesh.is_visible_in_tree())
	_cut.clear()
	_room.pointer.ignored.clear()


func _measure(board: Node3D) -> void:
	var seen := AABB()
	for mesh in Room.meshes_of(board):
		if mesh.is_visible_in_tree():
			seen = seen.merge(_pivot.global_transform.affine_inverse() * mesh.global_transform * mesh.get_aabb())
	_board = _pivot.transform * seen
	var far_corner := seen.end.max(-seen.position)
	var half := Vector2.ONE * far_corner.length() if _orbits() else Vector2(far_corner.x, far_corner.y)
	_half = half * camera.position.z / (camera.position.z - far_corner.z)  # what is nearer looks larger


## Chooses the lens so that the whole board shows between the HUD's panels, in a window of any shape.
func _fit() -> void:
	var screen := get_viewport().get_visible_rect()
	var free := _hud.free_area()
	var middle := screen.get_center()
	var pixel := maxf(2 * _half.x / free.size.x, 2 * _half.y / maxf(free.size.y, 1)) / _zoom  # in metres
	camera.fov = clampf(rad_to_deg(2 * atan(pixel * middle.y / camera.position.z)), 1, 170)
	camera.h_offset = pixel * (middle.x - free.get_center().x)
	camera.v_offset = pixel * (free.get_center().y - middle.y)


## Pans or orbits. `by` is in heights of the screen.
func _steer(by: Vector2) -> void:
	if _orbits():
		_pivot.rotation.y += 2 * by.x
		_pivot.rotation.x = clampf(_pivot.rotation.x + 2 * by.y, -1.5, 1.5)
		_cut_away()
	else:
		var seen_height := 2 * camera.position.z * tan(deg_to_rad(camera.fov) / 2)
		_pivot.translate_object_local(Vector3(by.x, -by.y, 0) * seen_height)
		_pivot.position = _rest.origin + (_pivot.position - _rest.origin).limit_length(_half.length())


## Hides the parts of the shell that are on the camera's side of the board, and lets rays through them.
func _cut_away() -> void:
	var shell := _room.find_child("Shell", true, false) as Node3D
	if not shell:
		return
	var eye := _room.to_local(camera.global_position)
	_room.pointer.ignored.clear()
	for mesh in Room.meshes_of(shell):
		var box := _room.global_transform.affine_inverse() * mesh.global_transform * mesh.get_aabb()
		_cut[mesh] = range(3).any(_is_between.bind(box, eye))
		RenderingServer.instance_set_visible(mesh.get_instance(), mesh.is_visible_in_tree() and not _cut[mesh])
		if _cut[mesh]:
			for body: PhysicsBody3D in mesh.find_children("*", "PhysicsBody3D", true, false):
				_room.pointer.ignored.append(body.get_rid())


func _is_between(axis: int, box: AABB, eye: Vector3) -> bool:
	var middle := _board.get_center()[axis]
	var low := box.position[axis]
	var high := box.end[axis]
	return (middle < low and low < eye[axis]) or (eye[axis] < high and high < middle)


func _orbits() -> bool:
	return _pivot.get_meta("orbits", false)
