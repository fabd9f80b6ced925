extends SceneTree
## Opens what an earlier release has left in a project, and prints how it stands.


func _initialize() -> void:
	var result: Variant = await call(OS.get_cmdline_user_args()[0])
	print("RESULT ", JSON.stringify(result))
	quit()


func start(path: String) -> Node:
	var scene: Node = load(path).instantiate()
	root.add_child(scene)
	await physics_frame
	return scene


func saved_game() -> Dictionary:
	var game := await start("res://game/game.tscn")
	var rooms := get_nodes_in_group("puzzle_rooms")
	return {
		"moves": rooms.map(func(room: Node) -> int: return room.move_count),
		"open": rooms.map(func(room: Node) -> bool: return room.is_door_open),
		"last_room": game.progress.last_room,
	}


func hub() -> Array[bool]:
	var level := await start("res://hub/yard-level.tscn")
	var hall := level.get_node("Hall")
	var was_open: bool = hall.is_door_open
	for room: Node in level.rooms:
		while not room.is_solved:
			room.play(room.hint().move)
	await physics_frame
	return [was_open, hall.is_door_open, level.is_complete]
