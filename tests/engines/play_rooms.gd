extends SceneTree
## Runs the check that its argument names on the rooms of games.json, and prints the faults.

var faults: Array[String]
var room: Node3D


func _init() -> void:
	run.call_deferred()


func run() -> void:
	await call(OS.get_cmdline_user_args()[0])
	print("RESULT ", JSON.stringify(faults.slice(0, 10)))
	quit()


func expect(holds: bool, what: String) -> void:
	if not holds:
		faults.append("%s: %s" % [room.puzzle_id, what])


## The room is moved after it has entered the tree, as a game would move it.
func open(stem: String, properties := {}) -> void:
	if room:
		room.free()
	room = load("res://%s.tscn" % stem).instantiate()
	for key: String in properties:
		room.set(key, properties[key])
	root.add_child(room)
	room.position.x = 20
	room.rotation.y = 1


func pass_time(seconds: float) -> void:
	for tween in get_processed_tweens():
		if tween.is_valid():
			tween.custom_step(seconds)


func settle() -> void:
	pass_time(10)
	for frame in 4:
		await physics_frame


func replay() -> void:
	for game: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://games.json")):
		open(game.stem)
		expect(room.puzzle_id == game.id, "has another id")
		for move: Variant in [-1, 0.5, "A", null, {}, {"piece": 0, "direction": "left", "distance": 0}]:
			expect(not room.play(move), "takes %s for a move" % [move])
		for step: Dictionary in game.wandering:
			var made: bool = room.undo() if step.move == null else room.play(step.move)
			var alike: bool = made == step.made and room.is_solved == step.solved and room.move_count == step.count
			expect(alike and room._state.values == PackedInt32Array(step.values), "differs after %s" % step)
		await restore_and_auto_solve(game.wandering[-1])
		room.reset()
		var wins := []
		room.solved.connect(wins.append.bind(true))
		for step: Dictionary in game.solution:
			expect(room.play(step.move), "refuses its solution")
			pass_time(step.seconds)
			compare(step.during)
			pass_time(10)
			compare(step.after)
		expect(room.is_solved and wins.size() == 1 and room.move_count == game.par, "is not won once, in par")


func restore_and_auto_solve(last: Dictionary) -> void:
	var saved: Dictionary = JSON.parse_string(JSON.stringify(room.save()))
	room.reset()
	expect(not room.restore({"fingerprint": "other", "moves": []}), "restores another puzzle's game")
	expect(room.restore(saved) and room._state.values == PackedInt32Array(last.values), "is not restored")
	room.auto_solve(0.01)
	while room.is_auto_solving:
		await process_frame
	expect(room.is_solved, "is not solved by its hints")


## While a snake's link turns a corner, only its place is the same as in Blender.
func compare(poses: Dictionary) -> void:
	for name: String in poses:
		var node: Node3D = room.find_child(name, true, false)
		var pose: Array = poses[name]
		var turn := Basis(Quaternion(pose[3], pose[4], pose[5], pose[6]).normalized())
		var basis := turn * Basis.from_scale(Vector3(pose[7], pose[8], pose[9]))
		var off := node.position.distance_to(Vector3(pose[0], pose[1], pose[2]))
		for axis in 0 if "Link" in name else 3:
			off += node.basis[axis].distance_to(basis[axis])
		expect(off < 0.02, "%s is at %s, not %s" % [name, node.transform, pose])


func physics() -> void:
	open("idle lever", {"keep_door_open": true})
	await settle()
	expect(is_live("Laser_1_Beam_Trigger") and not is_live("Door_Trigger"), "starts with the wrong triggers")
	expect(room.use(room.find_child("Lever_C_Handle", true, false)) and room.is_solved, "a handle is not used")
	await settle()
	expect(not is_live("Laser_1_Beam_Trigger") and is_live("Door_Trigger"), "ends with the wrong triggers")
	room.reset()
	await settle()
	expect(room.is_door_open and is_live("Door_Trigger") and not room.is_solved, "its door shuts again")

	open("holes")
	var pressed := []
	room.moved.connect(pressed.append)
	var walker := CharacterBody3D.new()
	var capsule := CollisionShape3D.new()
	capsule.shape = CapsuleShape3D.new()
	capsule.shape.radius = 0.35
	capsule.position.y = capsule.shape.height / 2
	walker.add_child(capsule)
	root.add_child(walker)
	var first: Node3D = room.part_for(3)
	var along: Vector3 = room.part_for(4).global_position - first.global_position
	walker.global_position = (first.global_position - 1.5 * along) * Vector3(1, 0, 1)
	await settle()
	for frame in 240:  # at one cell a second
		walker.velocity = along + Vector3.DOWN
		walker.move_and_slide()
		await physics_frame
	expect(pressed == [3, 4, 5], "a walk over three plates presses %s" % [pressed])


func is_live(name: String) -> bool:
	var trigger: Area3D = room.find_child(name, true, false)
	var query := PhysicsPointQueryParameters3D.new()
	query.position = trigger.global_position
	query.collide_with_areas = true
	var hits := room.get_world_3d().direct_space_state.intersect_point(query)
	return hits.any(func(hit: Dictionary) -> bool: return hit.collider == trigger)


func mouse() -> void:
	for stem: String in ["gridlock-s", "holes"]:
		open(stem)
		var camera: Camera3D = room.get_node("Overview/Camera")
		expect(camera.is_current(), "alone, it shows nothing")
		await settle()
		var move: Variant = room.hint().move
		var moves := []
		room.moved.connect(moves.append)
		var from: Vector3 = room.part_for(move).global_position
		var button := InputEventMouseButton.new()
		button.button_index = MOUSE_BUTTON_LEFT
		button.pressed = true
		button.position = camera.unproject_position(from)
		root.push_input(button, true)
		var motion := InputEventMouseMotion.new()
		motion.position = camera.unproject_position(from + room.travel_of(move))
		root.push_input(motion, true)
		button.pressed = false
		root.push_input(button, true)
		expect(moves == [move], "a drag or click makes %s" % [moves])
	var own := Camera3D.new()
	root.add_child(own)
	expect(own.is_current(), "takes the view from a game's own camera")


func damaged() -> void:
	for file in DirAccess.get_files_at("res://"):
		if file.begins_with("damaged"):
			open("gridlock-s", {"sidecar": "res://" + file})
			room.reset()
			var acts: bool = room.play(0) or room.undo() or room.auto_solve() or room.restore(room.save())
			expect(not acts and not room.is_solved and room.hint().is_empty(), "plays " + file)
			await settle()
