extends "win_the_game.gd"
## Tries the game's title, keys, hints, saves and culling in a hub. It prints what went wrong.

var faults: Array[String]


func run() -> void:
	forget_progress()
	await check_title_is_lit()
	await start()
	var room: Node3D = game.world.rooms["lights_out-s"]
	expect(not game.can_solve(), "solves a room from the hall")
	check_culling(room)
	game.player.stand_at(room.find_child("Entrance", true, false))
	await frames(12)
	expect(game.get_node("Hud").shows_rules, "teaches nothing")
	await check_reset_and_keys(room)
	await check_hinted_win(room)
	await check_win_taken_back(room)
	await check_reasoned_hint(game.world.rooms["classic-s"])
	check_sign_is_not_tinted(game.world.rooms["classic-s"].find_child("Lever_A"))
	await check_tall_window()
	await check_changed_puzzle()
	print("RESULT ", JSON.stringify(faults))
	quit()


func expect(holds: bool, otherwise: String) -> void:
	if not holds:
		faults.append(otherwise)


func check_title_is_lit() -> void:
	game = load("res://game/game.tscn").instantiate()
	root.add_child(game)
	expect(paused and game.world.scene.get_node("Lights").can_process(), "leaves the level dark behind the title")
	game.free()
	paused = false


func check_culling(room: Node3D) -> void:
	var culling: Node = game.get_node("Culling")
	var cell: MeshInstance3D = room.meshes_of(room.parts[0])[0]
	check_merging(culling)
	culling.update()
	expect(cell.layers == 0, "draws a puzzle behind walls")
	game.player.global_position = room.to_global(Vector3(0, 0, room.bounds.end.z + 0.5))
	game.player.eyes.look_at(cell.global_position)
	culling.update()
	expect(cell.layers != 0, "hides a puzzle that is seen through its entrance")
	game.player.eyes.rotation = Vector3.ZERO
	check_shadows(culling, room)


func check_shadows(culling: Node, room: Node3D) -> void:
	var slab: MeshInstance3D = room.find_child("Floor", true, false)
	var stands_in := func(mesh: MeshInstance3D) -> bool:
		var is_shadow := mesh.layers and mesh.cast_shadow == mesh.SHADOW_CASTING_SETTING_SHADOWS_ONLY
		return is_shadow and mesh.get_aabb().grow(0.01).encloses(slab.global_transform * slab.get_aabb())
	expect(not slab.cast_shadow, "draws each still mesh again for shadows, just after a cut")
	expect(culling.get_children().any(stands_in), "loses the shadows of still meshes")
	culling.isolated = room
	expect(slab.cast_shadow != 0, "loses shadows in the board view")
	culling.isolated = null


func check_merging(culling: Node) -> void:
	var eyes: Camera3D = game.player.eyes
	var pose := eyes.transform
	var merged := culling.get_child_count()
	eyes.look_at_from_position(Vector3(0, 50, 0), Vector3(0, 100, 1))
	culling.update()
	expect(culling.get_child_count() == merged, "merges scenery that is behind the camera")
	eyes.transform = pose


func check_reset_and_keys(room: Node3D) -> void:
	room.play(room.hint().move)
	await tap(KEY_R)
	expect(room.move_count == 0, "does not reset")
	game.options.change_key("undo", KEY_R)
	await tap(KEY_R)
	expect(room.move_count == 1, "does not take a reset back with the key that was chosen")
	await tap(KEY_Z)
	expect(room.move_count == 0, "leaves an action without a key")
	game.options.reset_keys()


func check_sign_is_not_tinted(lever: Node3D) -> void:
	var parts: Array[Node3D] = [lever]
	game.get_node("Hands").show_nudge(parts)
	expect(lever.material_overlay and not lever.find_child("*_Clue").material_overlay, "tints a lever's sign")


func check_hinted_win(room: Node3D) -> void:
	var hands: Node = game.get_node("Hands")
	var part: Node3D = room.part_for(room.hint().move)
	expect(room.lights_changed_by(part).size() >= 3, "previews too few lights")
	await tap(KEY_H)
	expect(hands.hinted.size() == 3 and part in hands.hinted, "gives no nudge")
	await tap(KEY_H)
	expect(hands.hinted == [part], "does not show the move")
	while not room.is_solved:
		room.play(room.hint().move)
	expect(not game.progress.is_perfect(room.puzzle_id), "calls a hinted win perfect")
	var folder: String = load("res://game/launch.gd").new().folder
	var entry: Dictionary = game.world.read_json(folder.path_join(game.progress.log_name)).rooms[room.puzzle_id]
	expect(entry.solved and entry.hints == 2 and entry.moves == room.table.par + 1, "logs %s" % entry)


func check_win_taken_back(room: Node3D) -> void:
	for code: Key in [KEY_R, KEY_Z, KEY_Z]:
		await tap(code)
	room.play(room.hint().move)
	expect(room.is_solved and not game.progress.is_perfect(room.puzzle_id), "forgets the hints of a win that is taken back")


func check_reasoned_hint(room: Node3D) -> void:
	game.player.stand_at(room.find_child("Entrance", true, false))
	await frames(12)
	var next: Dictionary = room.hint()
	await tap(KEY_H)
	expect(is_shown(next.nudge) and not is_shown(next.reason), "does not nudge towards the reason")
	await tap(KEY_H)
	expect(is_shown(next.reason) and "lever " + char(65 + next.move) in next.reason, "gives no reason")


func check_tall_window() -> void:
	root.size = Vector2i(720, 1280)
	await frames(4)
	expect(root.get_final_transform().get_scale().x == 1, "shrinks the HUD in a tall window")
	var panels := game.get_node("Hud").get_children().filter(func(each: Node) -> bool: return each is Control and each.visible)
	for panel: Control in panels:
		var covered := panels.filter(func(other: Control) -> bool: return other.get_rect().intersects(panel.get_rect()))
		expect(covered == [panel] and root.get_visible_rect().encloses(panel.get_rect()), "misplaces %s" % panel.get_rect())


func is_shown(text: String) -> bool:
	return game.find_children("*", "Label", true, false).any(func(label: Label) -> bool: return text in label.text)


func check_changed_puzzle() -> void:
	game.free()
	var path: String = load("res://game/launch.gd").new().folder.path_join("progress.cfg")
	var file := ConfigFile.new()
	file.load(path)
	file.get_value("rooms", "id_lights_out-s").fingerprint = "another puzzle"
	file.save(path)
	await start()
	expect(not game.progress.has_solved("lights_out-s"), "counts a changed puzzle as solved")
	expect(not game.world.rooms["lights_out-s"].is_door_open, "opens a changed puzzle's door")
