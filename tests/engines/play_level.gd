extends "win_the_game.gd"
## Visits a hub's rooms in the game, starts the game again, and reaches Finish. It prints what it saw.


func run() -> void:
	forget_progress()
	await start()
	var seen := {"starts_in_a_room": game.room != null, "followed": []}
	for room: Node3D in get_nodes_in_group("puzzle_rooms"):
		await stand_at(room.find_child("Entrance", true, false))
		seen.followed.append(game.room.puzzle_id)
		while not room.is_solved:
			room.play(room.hint().move)
		room.reset()
	seen.ends_early = paused
	game.free()
	await start()
	seen.resumed = game.room.puzzle_id
	var level: Node3D = game.find_child("Rooms", true, false).get_parent()
	seen.hall_is_open = level.is_gate_open(level.gates[0])
	await stand_at(game.find_child("Finish", true, false))
	seen.ends = paused
	print("RESULT ", JSON.stringify(seen))
	quit()


func stand_at(place: Node3D) -> void:
	game.player.stand_at(place)
	await frames(12)
