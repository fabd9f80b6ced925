extends SceneTree
## Puts a camera in each room of the level, and says which lights are on there and whose Environment shows.


func _initialize() -> void:
	_watch.call_deferred()


func _watch() -> void:
	ProjectSettings.set_setting("rendering/limits/opengl/max_renderable_lights", 32)
	var contents: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://game/contents.json"))
	var level: Node3D = load(contents.level).instantiate()
	var camera := Camera3D.new()
	root.add_child(level)
	root.add_child(camera)
	camera.make_current()
	var result := {"spots": _spots_of(level).size(), "most_on": 0, "most_shadows": 0, "dark_rooms": []}
	for room: Node3D in level.get_node("Rooms").get_children():
		camera.global_position = room.to_global(room.bounds.get_center())
		await create_timer(1).timeout
		result.most_on = maxi(result.most_on, _spots_of(level).filter(_is_on).size())
		var casting := _spots_of(level).filter(func(light: Light3D) -> bool: return _is_on(light) and light.shadow_enabled)
		result.most_shadows = maxi(result.most_shadows, casting.size())
		if not _spots_of(room).all(func(light: Light3D) -> bool: return _is_on(light) or _stands_in(light)):
			result.dark_rooms.append(room.name)
	result.has_air = root.world_3d.fallback_environment != null
	result.air = await _air_in_a_corridor(level.get_node("Lights"), camera)
	level.free()
	result.leaves_air = root.world_3d.fallback_environment != null
	print("RESULT ", JSON.stringify(result))
	quit()


## Goes to a corridor whose ambient light is not the one that shows. Says how far that is off at first and later.
func _air_in_a_corridor(lights: Node3D, camera: Camera3D) -> Dictionary:
	var air := root.world_3d.fallback_environment
	var gap := func(passage: Array) -> float: return absf(passage[2] - air.ambient_light_energy)
	var passage: Array = lights.passages.reduce(
		func(most: Array, each: Array) -> Array: return each if gap.call(each) > gap.call(most) else most
	)
	var before: float = gap.call(passage)
	camera.global_position = passage[0].get_center()
	await create_timer(0.3).timeout
	var soon: float = gap.call(passage)
	await create_timer(3).timeout
	return {"soon": soon / before, "later": gap.call(passage) / before}


func _spots_of(node: Node) -> Array[Node]:
	return node.find_children("*", "SpotLight3D", true, false)


func _is_on(light: Light3D) -> bool:
	return light.visible and light.light_energy > 0


func _stands_in(light: Light3D) -> bool:
	return not light.get_meta("when_nearest", true)
