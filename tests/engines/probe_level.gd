extends SceneTree
## Starts the game, says which lines of lines.json its colliders stop, and then follows the level's route.

var player: CharacterBody3D
var has_finished := false


func _init() -> void:
	run.call_deferred()


func vector(values: Array) -> Vector3:
	return Vector3(values[0], values[1], values[2])


func frames(count: int) -> void:
	for frame in count:
		await physics_frame
		await process_frame


func run() -> void:
	var game: Node = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	root.add_child(game)
	game.finished.connect(func() -> void: has_finished = true)
	await frames(10)
	player = game.find_children("*", "CharacterBody3D", true, false)[0]
	var task: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://lines.json"))
	var stopped: Array = task.lines.map(is_stopped)
	for step: Dictionary in task.route:
		if step.has("to"):
			await walk_to(vector(step.to))
		else:
			await solve(step.solve)
	await frames(10)
	print("RESULT ", JSON.stringify({"stopped": stopped, "finished": has_finished}))
	quit()


func is_stopped(line: Array) -> bool:
	var query := PhysicsRayQueryParameters3D.create(vector(line[0]), vector(line[1]))
	query.exclude = [player.get_rid()]
	return not player.get_world_3d().direct_space_state.intersect_ray(query).is_empty()


func walk_to(point: Vector3) -> void:
	for frame in 60 + 40 * player.global_position.distance_to(point):
		var left := (point - player.global_position) * Vector3(1, 0, 1)
		if left.length() < 0.15 or has_finished:
			break
		player.rotation.y = atan2(-left.x, -left.z)
		Input.action_press("walk_forward", clampf(left.length() * 2, 0.45, 1))
		await frames(1)
	Input.action_release("walk_forward")
	await frames(8)


func solve(id: String) -> void:
	for room in get_nodes_in_group("puzzle_rooms"):
		while room.puzzle_id == id and not room.is_solved:
			room.play(room.hint().move)
	await frames(180)
