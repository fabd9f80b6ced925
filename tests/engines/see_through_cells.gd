extends SceneTree
## Prints from which places in and around a round room and a court their inside and the outside count as seen.

const Cells := preload("res://game/cells.gd")
const DOWN := Vector3(-PI / 2, 0, 0)
const UP := Vector3(PI / 2, 0, 0)

var camera := Camera3D.new()


func _initialize() -> void:
	run.call_deferred()


func run() -> void:
	root.add_child(camera)
	var seen := {}
	for path in OS.get_cmdline_user_args():
		var room: Node3D = load(path).instantiate()
		root.add_child(room)
		var cells := Cells.new()
		cells.add(room, {})
		cells.join()
		var box := cells.all[0].bounds
		var middle := box.get_center()
		seen[path] = {
			"down": look(cells, middle, DOWN),
			"up": look(cells, middle, UP),
			"corner": look(cells, box.position + Vector3(0.5, 1.5, 0.5), DOWN),
			"above": look(cells, middle + Vector3(0, 20, 0), DOWN),
		}
		cells.all[0].openings.clear()
		room.free()
	print("RESULT ", JSON.stringify(seen))
	quit()


func look(cells: Cells, from: Vector3, turn: Vector3) -> String:
	camera.position = from
	camera.rotation = turn
	camera.fov = 20
	var seen := cells.seen_by(camera)
	return "both" if seen.size() == 2 else "outside" if seen.has(null) else "inside"
