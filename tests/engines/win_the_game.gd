extends SceneTree
## Wins every room of a `--game` project with simulated input alone, and prints what happened.
##
## In a window it turns with the mouse and saves screenshots. Without one no mouse can be captured, so it uses a stick.

var game: Node3D
var wins := {}


func _init() -> void:
	run.call_deferred()


func run() -> void:
	forget_progress()
	await start()
	for id: String in game.ids:
		if game.room.puzzle_id != id:
			break
		await win(game.room)
	await picture("ending")
	var ended := paused
	await tap(KEY_ENTER)
	await picture("rooms")
	game.free()
	paused = false
	await start()
	var resumed := {"id": game.room.puzzle_id, "solved": game.room.is_solved, "ends_at_once": paused}
	print("RESULT ", JSON.stringify({"wins": wins, "ended": ended, "resumed": resumed}))
	quit()


func start() -> void:
	game = load("res://game/game.tscn").instantiate()
	root.add_child(game)
	await frames(4)
	await picture("title")
	await tap(KEY_ENTER)
	await frames(12)


func forget_progress() -> void:
	DirAccess.remove_absolute(load("res://game/launch.gd").new().folder.path_join("progress.cfg"))


func win(room: Node3D) -> void:
	var id: String = room.puzzle_id
	await picture(id + " 1 entered")
	var from_above := room.has_node("Overview")
	if from_above:
		await approach(room)
		await tap(KEY_TAB)
	for turn in room.table.solution.size():
		if room.is_solved:
			break
		var move: Variant = room.hint().move
		if turn == 1:
			await tap(KEY_H)
			await picture(id + " 2 nudge")
			await tap(KEY_H)
			await picture(id + " 2 hint")
		if from_above:
			await drag_or_click(room, move)
		else:
			await approach(room)
			await click(room.part_for(move))
		await frames(12 if move is Dictionary else 1)
	await frames(8)
	await picture(id + " 3 won")
	if room.is_solved:
		wins[id] = room.move_count
	await frames(50)
	await picture(id + " 4 door")
	var side: float = room.bounds.end.x - 0.7
	var front: float = room.bounds.end.z - 1.7  # clear of what stands in the corner
	var way := [Vector3(0, 0, front), Vector3(side, 0, front), Vector3(side, 0, 0.6)] if from_above else []
	for point: Vector3 in way + [Vector3(0, 0, 0.6), Vector3(0, 0, -1.5)]:
		await walk(point, id)


## Walks on until the part of the next move is well within reach.
func approach(room: Node3D) -> void:
	var point: Vector3 = room.part_for(room.hint().move).global_position
	var way: Vector3 = (point - game.player.global_position) * Vector3(1, 0, 1)
	if way.length() > 5:
		await walk(game.player.global_position + way.limit_length(way.length() - 4.5), room.puzzle_id)


func click(part: Node3D) -> void:
	await face(middle_of(part))
	await button(root.get_visible_rect().get_center(), true)
	await button(root.get_visible_rect().get_center(), false)


func drag_or_click(room: Node3D, move: Variant) -> void:
	var part: Node3D = room.part_for(move)
	var from := middle_of(part)
	var camera := root.get_camera_3d()
	for frame in 150:  # orbit a lattice until the piece is in sight
		var in_sight: bool = room.pointer.part_at(camera.global_position, from - camera.global_position) == part
		if in_sight or not camera.get_parent().get_meta("orbits"):
			break
		key(KEY_D, true)
		await frames(1)
	key(KEY_D, false)
	await frames(1)
	for aside: Vector3 in [Vector3(1, 0, 1), Vector3(-1, 0, -1)] if move is Dictionary else []:  # a bent piece's middle is on its edge
		var point := camera.unproject_position(from + 0.2 * aside)
		if room.pointer.part_at(camera.project_position(point, camera.near), camera.project_ray_normal(point)) == part:
			from += 0.2 * aside
			break
	await button(camera.unproject_position(from), true)
	await button(camera.unproject_position(from + room.travel_of(move)), false)


func middle_of(part: Node3D) -> Vector3:
	var mesh: MeshInstance3D = part if part is MeshInstance3D else part.find_child(part.name + "_Mesh")
	var box := mesh.get_aabb()
	return mesh.to_global(box.get_center() + Vector3.UP * 0.4 * box.size.y)


func face(point: Vector3) -> void:
	var player: Node3D = game.player
	for attempt in 200:
		var way: Vector3 = point - player.eyes.global_position
		var across := angle_difference(atan2(-way.x, -way.z), player.rotation.y)
		var turn := Vector2(across, player.eyes.rotation.x - asin(way.normalized().y))
		if turn.length() < 0.004:
			break
		if Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
			var motion := InputEventMouseMotion.new()
			motion.screen_relative = turn / player.mouse_sensitivity
			Input.parse_input_event(motion)
		else:
			stick(turn.normalized() * minf(1, 0.2 + 0.8 * sqrt(4 * turn.length())))
		await frames(1)
	stick(Vector2.ZERO)
	await frames(1)


## Until the player is there, or in another room.
func walk(point: Vector3, id: String) -> void:
	await face(point + Vector3.UP * 1.5)
	key(KEY_W, true)
	for frame in 300:
		if paused or game.room.puzzle_id != id or game.player.to_local(point).z > -0.2:
			break
		await frames(1)
	key(KEY_W, false)
	await frames(3)


func stick(tilt: Vector2) -> void:
	for axis in 2:
		var event := InputEventJoypadMotion.new()
		event.axis = (JOY_AXIS_RIGHT_X + axis) as JoyAxis
		event.axis_value = tilt[axis]
		Input.parse_input_event(event)


func button(point: Vector2, pressed: bool) -> void:
	var event := InputEventMouseButton.new()
	event.position = root.get_final_transform() * point
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = pressed
	Input.parse_input_event(event)
	await frames(2)


func key(code: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	event.pressed = pressed
	Input.parse_input_event(event)


func tap(code: Key) -> void:
	for pressed: bool in [true, false]:
		key(code, pressed)
		await frames(1)


func frames(count: int) -> void:
	for frame in count:
		await process_frame


## Only these frames are drawn, since software rendering is slow.
func picture(name: String) -> void:
	if DisplayServer.get_name() != "headless":
		RenderingServer.render_loop_enabled = true
		await frames(2)
		root.get_texture().get_image().save_png("res://.godot/%s.png" % name)
		RenderingServer.render_loop_enabled = false
