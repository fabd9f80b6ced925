extends Node3D
## Uses and drags the parts of its parent room along rays: the mouse's, or those of a controller of your own.

const Room := preload("room.gd")
const Table := preload("table.gd")
const REFUSED_PULL := 0.4  # cells by which a stuck piece must be pulled to count as a blocked move

## Of a ray, in metres.
var reach := 100.0
## The piece that is being dragged, or null.
var held: Node3D

var _grip: Vector3  # where the piece was taken, in global space
var _hit: Vector3  # where the last ray met a part
var _action: Table.Action  # along which the piece is pulled
var _pulled := 0.0  # in cells
var _travel := 0.0

@onready var _room: Room = get_parent()


func _unhandled_input(event: InputEvent) -> void:
	var camera := get_viewport().get_camera_3d()
	if not (_room.mouse_input and camera and event is InputEventMouse):
		return
	var captured := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	var point: Vector2 = get_viewport().get_visible_rect().get_center() if captured else event.position
	var from := camera.project_position(point, camera.near)
	var direction := camera.project_ray_normal(point)
	if event is InputEventMouseMotion:
		drag(from, direction)
	elif event.button_index == MOUSE_BUTTON_LEFT and not event.pressed:
		release()
	elif event.button_index == MOUSE_BUTTON_LEFT and press(from, direction):
		get_viewport().set_input_as_handled()


## The room's part that a ray meets first, or null. Walls and other bodies stop the ray.
func part_at(from: Vector3, direction: Vector3) -> Node3D:
	var query := PhysicsRayQueryParameters3D.create(from, from + direction.normalized() * reach)
	query.collide_with_areas = true
	var space := get_world_3d().direct_space_state
	var hit := space.intersect_ray(query)
	while hit:
		var part := _room.part_of(hit.collider as Node)
		# A trigger is larger than its part, so the ray must also meet what the player sees.
		if hit.collider is not Area3D or (part and _meets_mesh(part, from, direction)):
			_hit = hit.position
			return part
		query.exclude += [hit.rid]
		hit = space.intersect_ray(query)
	return null


## Uses the part that the ray meets, or takes hold of it if it slides. False if it meets none.
func press(from: Vector3, direction: Vector3) -> bool:
	cancel()
	var part := part_at(from, direction)
	if part and _room.slides(part):
		held = part
		_grip = _hit
	elif part:
		_room.use(part)
	return part != null


## Pulls the held piece to where the ray meets its board.
func drag(from: Vector3, direction: Vector3) -> void:
	if not held:
		return
	var board := Plane(held.get_parent_node_3d().global_basis.y.normalized(), _grip)
	var point: Variant = board.intersects_ray(from, direction)
	if point != null:
		var pull: Vector3 = point - _grip
		_action = _room.action_of(held, pull)
		var step := _room.step_of(held, _action) if _action else Vector3.ONE
		_pulled = pull.dot(step) / step.length_squared() if _action else 0.0
		_travel = _room.hold(held, _action, _pulled)


## Lets go. The piece slides to the nearest cell.
func release() -> void:
	var part := held
	var cells := roundi(_travel)
	if cells == 0 and _pulled > _travel + REFUSED_PULL:
		cells = 1
	held = null
	if part and cells:
		_room.play({"piece": _action.index, "direction": _action.direction, "distance": cells})
	held = part
	cancel()


## Lets go without a move.
func cancel() -> void:
	if held:
		_room.let_go(held)
	held = null
	_pulled = 0
	_travel = 0


func _meets_mesh(part: Node3D, from: Vector3, direction: Vector3) -> bool:
	for node: Node in [part] + part.find_children("*", "MeshInstance3D", true, false):
		var mesh := node as MeshInstance3D
		if mesh and mesh.visible:
			var to_mesh := mesh.global_transform.affine_inverse()
			if mesh.get_aabb().intersects_ray(to_mesh * from, to_mesh.basis * direction) != null:
				return true
	return false
