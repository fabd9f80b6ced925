extends RefCounted
## Finds which closed boxes of a level the camera sees into, and through which rectangles of the screen.
##
## Export gives each room and corridor as a cell with openings. A view starts in the camera's cell, and narrows at each
## opening that it passes. An opening that leads into no single cell leads outside, where no wall is known to hide.

const STEP_OUT := 0.05
const JAMB := 0.35  # by which an opening is widened, since its edges are known only to a wall's thickness
const MOST_VISITS := 400  # after which everything counts as seen
const WHOLE_SCREEN := Rect2(-1, -1, 2, 2)


class Cell:
	var to_cell: Transform3D
	var box: AABB  # in its own space
	var bounds: AABB  # in global space
	var openings: Array[Opening]
	var eaves: float  # the height from which a roof may slope
	var cut: float  # the length that each corner takes off each side

	func holds(point: Vector3) -> bool:
		return box.has_point(to_cell * point)

	## Whether a point of the box, in the cell's space, is sure to be indoors. The rest may be on either side of a wall.
	func shelters(point: Vector3) -> bool:
		var to_sides := box.size / 2 - (point - box.get_center()).abs()
		return point.y < eaves + 0.1 and (cut == 0 or to_sides.x + to_sides.z > cut)


class Opening:
	var cell: Cell
	var leads_to: Cell  # or null, for outside
	var plane: Plane  # it faces out of the cell
	var corners: PackedVector3Array


var all: Array[Cell]

var _entrances: Array[Opening]  # from outside
var _seen := {}
var _visits := 0
var _eye: Vector3
var _to_screen: Projection
var _far: float


## Adds the cells of a room's or a level's scene, but for those with a slab that is see-through or `moving`.
func add(scene: Node3D, moving: Dictionary) -> void:
	var meshes := {}
	for mesh: MeshInstance3D in scene.get_node("Model").find_children("*", "MeshInstance3D", true, false):
		meshes[String(mesh.name)] = mesh
	for entry: Array in scene.get_meta("cells", []):
		if entry[3].all(func(name: String) -> bool: return _hides(meshes.get(name), moving)):
			all.append(_cell(scene.global_transform * entry[0], entry[1], entry[2], entry[4], entry[5]))


## Finds where each opening leads. Call it once all cells are added.
func join() -> void:
	for cell in all:
		var neighbours := touching(cell.bounds.grow(2 * STEP_OUT))
		for opening in cell.openings:
			for other in neighbours:
				if other != cell and _opens_into(opening, other):
					opening.leads_to = other
			if not opening.leads_to:
				_entrances.append(opening)


func touching(bounds: AABB) -> Array[Cell]:
	return all.filter(func(cell: Cell) -> bool: return cell.bounds.intersects(bounds))


## Gives the rectangle of the screen, from -1 to 1, in which each cell is seen. The key null stands for outside.
func seen_by(camera: Camera3D) -> Dictionary:
	_seen = {}
	_visits = 0
	_eye = camera.global_position
	_far = camera.far
	_to_screen = camera.get_camera_projection() * Projection(camera.get_camera_transform().affine_inverse())
	var is_indoors := false
	for cell in all:
		if cell.holds(_eye):
			_look_into(cell, WHOLE_SCREEN)
			is_indoors = is_indoors or cell.shelters(cell.to_cell * _eye)
	if not is_indoors:
		_look_into(null, WHOLE_SCREEN)
	if _visits > MOST_VISITS:
		for cell: Cell in all + [null]:
			_seen[cell] = WHOLE_SCREEN
	return _seen


func _look_into(cell: Cell, view: Rect2) -> void:
	if _visits > MOST_VISITS or (_seen.has(cell) and _seen[cell].encloses(view)):
		return
	_visits += 1
	view = view.merge(_seen.get(cell, view))
	_seen[cell] = view
	for opening in cell.openings if cell else _entrances:
		var before := -opening.plane.distance_to(_eye) if cell else opening.plane.distance_to(_eye)
		if before > -STEP_OUT and before < _far:
			var narrowed := view.intersection(_on_screen(opening))
			if narrowed.has_area():
				_look_into(opening.leads_to if cell else opening.cell, narrowed)


## The rectangle around what is in front of the camera of an opening.
func _on_screen(opening: Opening) -> Rect2:
	if absf(opening.plane.distance_to(_eye)) < JAMB and _eye.distance_to(opening.corners[0]) < _across(opening):
		return WHOLE_SCREEN  # the camera stands in it
	var ahead := Plane(-Vector3(_to_screen.x.w, _to_screen.y.w, _to_screen.z.w), _to_screen.w.w - 0.01)
	var low := Vector2.INF
	var high := -Vector2.INF
	for corner in Geometry3D.clip_polygon(opening.corners, ahead):
		var clip := _to_screen * Vector4(corner.x, corner.y, corner.z, 1)
		low = low.min(Vector2(clip.x, clip.y) / clip.w)
		high = high.max(Vector2(clip.x, clip.y) / clip.w)
	return Rect2(low, high - low) if low.is_finite() else Rect2()


func _across(opening: Opening) -> float:
	return opening.corners[0].distance_to(opening.corners[2])


func _hides(slab: MeshInstance3D, moving: Dictionary) -> bool:
	if not slab or moving.has(slab) or not slab.is_visible_in_tree():
		return false
	for surface in slab.mesh.get_surface_count():
		var material := slab.get_active_material(surface) as BaseMaterial3D
		if not material or material.transparency != BaseMaterial3D.TRANSPARENCY_DISABLED:
			return false
	return true


func _cell(frame: Transform3D, box: AABB, gaps: Array, eaves: float, cut: float) -> Cell:
	var cell := Cell.new()
	cell.to_cell = frame.affine_inverse()
	cell.box = box
	cell.bounds = frame * box
	cell.eaves = eaves
	cell.cut = cut
	for gap: AABB in gaps:
		var opening := _skylight(gap) if gap.size.y == 0 else _doorway(gap)
		opening.cell = cell
		opening.plane = frame * opening.plane
		opening.corners = frame * opening.corners
		cell.openings.append(opening)
	return cell


func _doorway(gap: AABB) -> Opening:
	var normal := Vector3.RIGHT if gap.size.x == 0 else Vector3.BACK
	var along := (Vector3(1, 0, 1) - normal) * JAMB
	var start := gap.position - along
	var end := gap.end + along
	var opening := Opening.new()
	opening.plane = Plane(normal * signf(normal.dot(start)), start)
	opening.corners = [start, Vector3(end.x, 0, end.z), end, Vector3(start.x, end.y, start.z)]
	return opening


func _skylight(gap: AABB) -> Opening:
	var across := Vector3(gap.size.x, 0, 0)
	var opening := Opening.new()
	opening.plane = Plane(Vector3.UP, gap.position)
	opening.corners = [gap.position, gap.position + across, gap.end, gap.end - across]
	return opening


func _opens_into(opening: Opening, cell: Cell) -> bool:
	var corners := opening.corners
	var inwards := corners[0].direction_to(corners[1]) * (JAMB + STEP_OUT)
	var ends := [corners[0] + inwards, corners[1] - inwards, corners[2] - inwards, corners[3] + inwards]
	var box := cell.box.grow(STEP_OUT / 2)
	for end: Vector3 in ends:
		var beyond := cell.to_cell * (end + opening.plane.normal * STEP_OUT)
		if not (box.has_point(beyond) and cell.shelters(beyond)):
			return false
	return true
