extends Node3D
## Rooms joined so that the only way from `Spawn` to `Finish` is to solve them all. It has no player.

signal completed  ## The last room's door has opened.

const Room := preload("room.gd")

## In the order of play.
var rooms: Array[Room]
var is_complete: bool:
	get:
		return rooms.all(func(room: Room) -> bool: return room.is_door_open)

@onready var spawn: Node3D = find_child("Spawn", true, false)
@onready var finish: Node3D = find_child("Finish", true, false)
@onready var _hall: Room = get_node_or_null("Hall")  # only a hub has one


func _ready() -> void:
	rooms.assign($Rooms.get_children())
	for index in rooms.size():
		rooms[index].door_opened.connect(_on_door_opened.bind(index))


func _on_door_opened(index: int) -> void:
	if _hall:
		_hall.play(index)
	if is_complete:
		completed.emit()
