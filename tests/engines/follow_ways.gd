extends SceneTree
## Builds each world of ways.json, and lets the game's own player follow its way. Prints where each one ended.

const Controls := preload("res://game/controls.gd")
const Player := preload("res://game/player.gd")

var player: Player


func _init() -> void:
	run.call_deferred()


func run() -> void:
	Controls.install()
	var found := []
	for world: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://ways.json")):
		var stage := Node3D.new()
		root.add_child(stage)
		var bodies: Array = world.solids.map(add_solid.bind(stage))
		add_player(stage, world.player)
		await physics_frame
		found.append(await follow(world, bodies))
		stage.free()
	print("FOUND ", JSON.stringify(found))
	quit()


func vector(values: Array) -> Vector3:
	return Vector3(values[0], values[1], values[2])


func add_solid(solid: Dictionary, stage: Node) -> StaticBody3D:
	var collider := CollisionShape3D.new()
	collider.shape = ConcavePolygonShape3D.new()
	collider.shape.set_faces(PackedVector3Array(solid.corners.map(vector)))
	var body := StaticBody3D.new()
	body.add_child(collider)
	stage.add_child(body)
	return body


func add_player(stage: Node, description: Dictionary) -> void:
	player = Player.new()
	for part: Array in [["Shape", CollisionShape3D.new()], ["Eyes", Camera3D.new()]]:
		part[1].name = part[0]
		player.add_child(part[1])
	stage.add_child(player)
	player.describe(description)


func frames(count: int) -> void:
	for frame in count:
		await physics_frame
		await process_frame


func follow(world: Dictionary, bodies: Array) -> Dictionary:
	var found := {"stuck": null, "rescued": [], "highest": -INF, "jolt": 0.0}
	player.lowest = world.lowest
	player.rescued.connect(func() -> void: found.rescued.append(true))
	player.put_at(vector(world.way[0].to))
	await frames(20)
	for index in range(1, world.way.size()):
		var step: Dictionary = world.way[index]
		var jumps: bool = world.way[index - 1].jumps
		var runs_on: bool = step.jumps or jumps
		if jumps:
			Input.action_press("jump")
		if not await walk_to(vector(step.to), runs_on, jumps, found):
			found.stuck = index
			break
		for solid: int in step.opens:
			var glide := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
			glide.tween_property(bodies[solid], "position", vector(world.solids[solid].open), 1.0)
	Input.action_release("walk_forward")
	await frames(60)
	var end := player.global_position
	found.end = [end.x, end.y, end.z]
	return found


## A route's follower slows down and stops at each point. One who takes a short cut runs up to a jump, and lands.
func walk_to(point: Vector3, runs_on: bool, must_land: bool, found: Dictionary) -> bool:
	for frame in 120 + 40 * player.global_position.distance_to(point):
		var left := (point - player.global_position) * Vector3(1, 0, 1)
		if left.length() < (0.07 if runs_on else 0.15) and (not must_land or frame > 2 and player.is_standing):
			if not runs_on:
				Input.action_release("walk_forward")
				await frames(8)
			return true
		player.rotation.y = atan2(-left.x, -left.z)
		Input.action_press("walk_forward", clampf(left.length() * (10 if runs_on else 2), 0.45, 1))
		var eyes_before := player.eyes.global_position.y
		await frames(1)
		Input.action_release("jump")
		found.highest = maxf(found.highest, player.global_position.y)
		if player.is_standing:
			found.jolt = maxf(found.jolt, absf(player.eyes.global_position.y - eyes_before))
	return false
