extends Node
## Presses the floor plate under the middle of a body, once each time that it steps onto another.

const Room := preload("room.gd")

var _touched := {}  # for each body on the board, the triggers that it overlaps
var _standing := {}  # for each of those bodies, the trigger that it pressed last

@onready var _room: Room = get_parent()


func _init(plates: Array) -> void:
	for plate: Node in plates:
		for trigger: Area3D in plate.find_children("*", "Area3D", true, false):
			trigger.body_entered.connect(_on_entered.bind(trigger))
			trigger.body_exited.connect(_on_exited.bind(trigger))


func _physics_process(_delta: float) -> void:
	for body: Node3D in _touched.keys():
		for trigger: Area3D in _touched[body]:
			if _standing.get(body) != trigger and _is_over(body, trigger):
				_standing[body] = trigger
				if _room.press_plates and not _room.is_solved:
					_room.use(trigger)


func _on_entered(body: Node3D, trigger: Area3D) -> void:
	if body is CharacterBody3D or body is RigidBody3D:
		_touched.get_or_add(body, []).append(trigger)


func _on_exited(body: Node3D, trigger: Area3D) -> void:
	if not _touched.has(body):
		return
	_touched[body].erase(trigger)
	if _standing.get(body) == trigger:
		_standing.erase(body)
	if _touched[body].is_empty():
		_touched.erase(body)


func _is_over(body: Node3D, trigger: Area3D) -> bool:
	for collider: CollisionShape3D in trigger.find_children("*", "CollisionShape3D", true, false):
		var box := collider.shape as BoxShape3D
		var at := collider.to_local(body.global_position).abs()
		if box and at.x < box.size.x / 2 and at.z < box.size.z / 2:
			return true
	return false
