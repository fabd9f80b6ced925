extends Node
## Steers a room's own camera: it pans over a board on the floor, and orbits a lattice.

const Controls := preload("controls.gd")
const ZOOM_STEP := 1.2
const MOST_ZOOM := 12.0

## Null while the player sees through their own eyes.
var camera: Camera3D

var _pivot: Node3D
var _rest: Transform3D
var _widest: float


func open(pivot: Node3D) -> void:
	_pivot = pivot
	_rest = pivot.transform
	camera = pivot.get_node("Camera")
	_widest = camera.fov
	if _orbits():
		_steer(Vector2(0.3, -0.25))  # so that three sides show
	camera.make_current()


func close() -> void:
	if camera:
		_pivot.transform = _rest
		camera.fov = _widest
	camera = null


func _unhandled_input(event: InputEvent) -> void:
	if not camera:
		return
	var zoom := int(event.is_action_pressed("zoom_out")) - int(event.is_action_pressed("zoom_in"))
	camera.fov = clampf(camera.fov * ZOOM_STEP ** zoom, _widest / MOST_ZOOM, _widest)
	if event is InputEventMouseMotion and event.button_mask & (MOUSE_BUTTON_MASK_RIGHT | MOUSE_BUTTON_MASK_MIDDLE):
		_steer(-event.relative / get_viewport().get_visible_rect().size.y)


func _process(delta: float) -> void:
	if camera and Controls.walk():
		_steer(Controls.walk() * 0.7 * delta)


## `by` is in heights of the screen.
func _steer(by: Vector2) -> void:
	if _orbits():
		_pivot.rotation.y += 2 * by.x
		_pivot.rotation.x = clampf(_pivot.rotation.x + 2 * by.y, -1.5, 1.5)
	else:
		_pivot.translate_object_local(Vector3(by.x, -by.y, 0) * _seen_height(camera.fov))
		_pivot.position = _rest.origin + (_pivot.position - _rest.origin).limit_length(0.75 * _seen_height(_widest))


func _seen_height(fov: float) -> float:
	return 2 * camera.position.z * tan(deg_to_rad(fov) / 2)


func _orbits() -> bool:
	return _pivot.get_meta("orbits", false)
