extends Node3D
## Uses and drags the parts of its parent room along rays: the mouse's, or those of a controller of your own.

const Room := preload("room.gd")
const Table := preload("table.gd")
const REFUSED_PULL := 0.4  # cells by which a stuck piece must be pulled to count as a blocked move

## Of a ray, in metres.
var reach := 100.0
## The piece that is being dragged, or null.
var held: Node3D
## The colliders that rays pass through.
var ignored: Array[RID]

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


## The room's part that a ray meets first, or null. Every body stops the ray, but a character's.
func part_at(from: Vector3, direction: Vector3) -> Node3D:
	return part_within(from, direction, reach)


## Like [method part_at], for a ray of this length.
func part_within(from: Vector3, direction: Vector3, length: float) -> Node3D:
	var query := PhysicsRayQueryParameters3D.create(from, from + direction.normalized() * length)
	query.collide_with_areas = true
	query.exclude = ignored
	var space := get_world_3d().direct_space_state
	var hit := space.intersect_ray(query)
	while hit:
		var part := _room.part_of(hit.collider as Node)
		if _stops_ray(hit.collider) or (part and _sees_mesh(part, query)):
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


func _stops_ray(collider: Object) -> bool:
	return not (collider is Area3D or collider is CharacterBody3D)


## A trigger is larger than its part, so the ray must also get to what the player sees.
func _sees_mesh(part: Node3D, ray: PhysicsRayQueryParameters3D) -> bool:
	for mesh in _room.meshes_of(part):
		if mesh.visible:
			var point: Variant = mesh.get_aabb().intersects_segment(mesh.to_local(ray.from), mesh.to_local(ray.to))
			if point != null and _is_clear(part, ray, mesh.to_global(point)):
				return true
	return false


## Whether a ray gets to a point of a part. The part may be sunk into the panel that holds it.
func _is_clear(part: Node3D, ray: PhysicsRayQueryParameters3D, point: Vector3) -> bool:
	var query := PhysicsRayQueryParameters3D.create(ray.from, point.move_toward(ray.from, 0.01))
	query.exclude = ray.exclude
	var body: Node = get_world_3d().direct_space_state.intersect_ray(query).get("collider")
	if not body or _room.part_of(body) == part:
		return true
	return part.get_parent() is MeshInstance3D and body.get_parent() == part.get_parent()
