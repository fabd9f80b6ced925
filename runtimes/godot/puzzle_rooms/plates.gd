extends Node
## Presses the floor plate under the middle of a body, once each time that it steps, or jumps, onto one.

const Room := preload("room.gd")
const LANDING_SPEED := 2.8  # metres a second, which a step down onto the board does not reach

var _outlines := {}  # of each plate at rest, on its board; a plate shrinks while it is pressed
var _touched := {}  # for each body on the board, the plates whose triggers it overlaps
var _standing := {}  # for each body, the plate that it has pressed and is still over
var _falling := {}  # the characters that are coming down onto the board

@onready var _room: Room = get_parent()


func _init(plates: Array) -> void:
	for plate: Node3D in plates:
		for trigger: Area3D in plate.find_children("*", "Area3D", true, false):
			trigger.body_entered.connect(_on_entered.bind(plate))
			trigger.body_exited.connect(_on_exited.bind(plate))
			for collider: CollisionShape3D in trigger.find_children("*", "CollisionShape3D", true, false):
				var middle := plate.get_parent_node_3d().to_local(collider.global_position)
				var size: Vector3 = collider.shape.size
				_outlines[plate] = Rect2(middle.x - size.x / 2, middle.z - size.z / 2, size.x, size.z)


func _physics_process(_delta: float) -> void:
	if _room.plates_need_jump:
		_watch_jumps()
	else:
		_watch_steps()


func _watch_jumps() -> void:
	var falling := {}
	for body: Node3D in _touched:
		var speed: float = -body.velocity.y if body is CharacterBody3D else 0.0
		if speed > LANDING_SPEED or (speed > 0 and _falling.has(body)):
			falling[body] = true
		elif _falling.has(body):
			for plate: Node3D in _touched[body]:
				if _is_over(body, plate):
					_press(plate)
	_falling = falling


func _watch_steps() -> void:
	for body: Variant in _standing.keys():
		if not (is_instance_valid(body) and body.is_inside_tree() and _is_over(body, _standing[body])):
			_standing.erase(body)
	for body: Node3D in _touched.keys():
		for plate: Node3D in _touched[body]:
			if not _standing.has(body) and _is_over(body, plate):
				_standing[body] = plate
				_press(plate)


func _press(plate: Node3D) -> void:
	if _room.press_plates and not _room.is_solved:
		_room.use(plate)


func _on_entered(body: Node3D, plate: Node3D) -> void:
	if body is CharacterBody3D or body is RigidBody3D:
		_touched.get_or_add(body, []).append(plate)


func _on_exited(body: Node3D, plate: Node3D) -> void:
	if _touched.has(body):
		_touched[body].erase(plate)
		if _touched[body].is_empty():
			_touched.erase(body)


func _is_over(body: Node3D, plate: Node3D) -> bool:
	var at := plate.get_parent_node_3d().to_local(body.global_position)
	return _outlines[plate].has_point(Vector2(at.x, at.z))
