extends "win_the_game.gd"
## Walks a `--game` project's level from Spawn to Finish with simulated input, solving each room on the way.

const STEP := 0.25

var _body := PhysicsShapeQueryParameters3D.new()


func run() -> void:
	forget_progress()
	await start()
	_body.shape = CapsuleShape3D.new()
	_body.shape.radius = 0.4
	_body.shape.height = 1.7
	_body.exclude = [game.player.get_rid()]
	var level: Node3D = game.find_child("Rooms", true, false).get_parent()
	var early := []  # rooms before which Finish was in reach
	await picture("0 spawn")
	for room: Node3D in level.rooms:
		if way_to(level.finish.global_position):
			early.append(room.puzzle_id)
		await go(room.find_child("Entrance", true, false).global_position, "%d way" % (wins.size() + 1))
		if game.room != room:
			break
		await face(room.to_global(Vector3(0, 1, 1)))
		await picture("%d room" % (wins.size() + 1))
		while not room.is_solved:
			room.play(room.hint().move)
		wins[room.puzzle_id] = room.move_count
		room.reset()  # which must not shut the door
		await create_timer(3).timeout
	await go(level.finish.global_position, "last way")
	await picture("ending")
	print("RESULT ", JSON.stringify({"wins": wins, "early": early, "complete": level.is_complete, "ended": paused}))
	quit()


func go(goal: Vector3, caption: String) -> void:
	var way := way_to(goal)
	for index in way.size():
		var point := way[index]
		if paused:
			return
		if index + 1 < way.size() and index and (point - way[index - 1]).is_equal_approx(way[index + 1] - point):
			continue
		await face(point + Vector3.UP * 1.5)
		if caption and way.size() - index < 30:
			await picture(caption)
			caption = ""
		key(KEY_W, true)
		for frame in 2000:
			if paused or game.player.to_local(point).z > -0.15:
				break
			await frames(1)
		key(KEY_W, false)
		await frames(3)


## Over free floor; empty if there is none.
func way_to(goal: Vector3) -> Array[Vector3]:
	var space: PhysicsDirectSpaceState3D = game.player.get_world_3d().direct_space_state
	var todo: Array[Vector3i] = [Vector3i((game.player.global_position / STEP).round())]
	var came_from := {todo[0]: null}
	for cell in todo:
		if (cell * STEP).distance_to(goal) < STEP:
			var way: Array[Vector3] = []
			var back: Variant = cell
			while came_from[back] != null:
				way.push_front(back * STEP)
				back = came_from[back]
			return way
		for step: Vector3i in [Vector3i.FORWARD, Vector3i.LEFT, Vector3i.RIGHT, Vector3i.BACK]:
			_body.transform.origin = (cell + step) * STEP + Vector3.UP * 0.92
			if not came_from.has(cell + step) and todo.size() < 50000 and space.intersect_shape(_body, 1).is_empty():
				came_from[cell + step] = cell
				todo.append(cell + step)
	return []
