extends Camera3D
## Shows the room while the scene has no other camera. Godot would keep it current just because it came first.


func _ready() -> void:
	if is_current():
		get_tree().node_added.connect(_give_way)
		for camera in get_viewport().find_children("*", "Camera3D", true, false):
			_give_way(camera)


func _give_way(node: Node) -> void:
	var is_other: bool = node is Camera3D and not _is_spare(node)
	if is_other and node.get_viewport() == get_viewport() and get_tree().node_added.is_connected(_give_way):
		get_tree().node_added.disconnect(_give_way)
		if is_current():
			node.make_current()


## Every export folder has its own copy of this script, so it is known by its name.
func _is_spare(camera: Node) -> bool:
	var script: Script = camera.get_script()
	return script != null and script.resource_path.get_file() == "spare_camera.gd"


func _exit_tree() -> void:
	if get_tree().node_added.is_connected(_give_way):
		get_tree().node_added.disconnect(_give_way)
