extends Node3D
## Keeps a level cheap to draw: it skips meshes that walls hide, and draws far scenery as one mesh for each place.
##
## Each light with shadows draws its casters again, so one unseen mesh casts the shadows of all that is still in a place.

const Cells := preload("cells.gd")
const Room := preload("../puzzle_rooms/room.gd")
const World := preload("world.gd")
const MERGED_FROM := 9.0  # metres from the camera
const PLOT := 12.0  # the side of the squares by which scenery outside the cells is gathered
const SETTLING := 5.0  # seconds after a move, by which a room is at rest again
const CUT := 3.0  # metres that the camera moves in a frame only when it is put elsewhere
const TOUCH := 0.02
const DOOR_SWING := 1.2
const HAZE := 85.0  # metres, by which the corridors of a generated level have faded into the dark
const NO_SHADOW := GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
const OWN_SHADOW := GeometryInstance3D.SHADOW_CASTING_SETTING_ON


## Meshes that are seen from the same places.
class Group:
	var meshes: Array[MeshInstance3D]
	var bounds: AABB
	var places := {}  # cells, and null for outside
	var home: Variant  # the cell or the plot that they stand in
	var is_mirrored: bool  # a merged mesh would turn it inside out
	var is_still: bool
	var rests_from := 0.0
	var merged: MeshInstance3D
	var shadow: MeshInstance3D
	var casters: Array  # the meshes whose shadows it casts


## The room that alone is drawn, as in the board view, or null.
var isolated: Room:
	set(room):
		isolated = room
		for group: Group in _groups_of_rooms.get(room, []):
			_drop_shadow(group)  # the board view hides walls and ceilings

var _cells := Cells.new()
var _groups := {}  # those that are seen from each place
var _groups_of_rooms := {}
var _layers := {}  # of each mesh, while it is drawn
var _drawn := {}
var _may_merge := false
var _is_cut := false
var _last_eye := Vector3.INF
var _clock := 0.0

@onready var _eyes: Camera3D = $"../Player/Eyes"


func _enter_tree() -> void:
	RenderingServer.frame_pre_draw.connect(update)


func _process(delta: float) -> void:
	_clock += delta


func _exit_tree() -> void:
	RenderingServer.frame_pre_draw.disconnect(update)
	_forget()


## Starts on a world that has just been loaded. A lone room needs nothing.
func take(world: World) -> void:
	_forget()
	if not world.is_level:
		return
	var moving := world.moving_meshes()
	for scene: Node3D in [world.scene] + world.rooms.values():
		_cells.add(scene, moving)
	_cells.join()
	var groups := {}
	for room: Room in world.rooms.values():
		_gather(room, room, moving, groups)
	_gather(world.scene.get_node("Model"), null, moving, groups)
	for group: Group in groups.values():
		for place: Cells.Cell in group.places:
			_groups.get_or_add(place, []).append(group)
	if world.plan != "placed":
		_eyes.far = HAZE


## Shows what the camera may see, and hides the rest.
func update() -> void:
	var camera := get_viewport().get_camera_3d()
	if _layers.is_empty() or not camera:
		return
	var wanted := {}
	_may_merge = true
	_is_cut = camera.global_position.distance_to(_last_eye) > CUT
	_last_eye = Vector3.INF if isolated else camera.global_position
	if isolated:
		_want_all(Room.meshes_of(isolated), wanted)
	else:
		var views := _views_of_groups(camera)
		for group: Group in views:
			if group.home is Cells.Cell and group.home.holds(camera.global_position):
				_want_all(group.meshes, wanted)  # what is behind the camera casts shadows too
				_want_shadow(group, wanted)
			else:
				_choose(group, _planes(camera, views[group]), camera.global_position, wanted)
	for mesh: Variant in _drawn:
		if not wanted.has(mesh) and is_instance_valid(mesh):
			mesh.layers = 0
	for mesh: MeshInstance3D in wanted:
		if not _drawn.has(mesh) and _layers.has(mesh):
			mesh.layers = _layers[mesh]
	_drawn = wanted


func _forget() -> void:
	for cell in _cells.all:
		cell.openings.clear()  # they refer to each other, and would never be freed
	_cells = Cells.new()
	_groups.clear()
	_groups_of_rooms.clear()
	_last_eye = Vector3.INF
	_layers.clear()
	_drawn.clear()
	for merged in get_children():
		merged.queue_free()


func _gather(model: Node3D, room: Room, moving: Dictionary, groups: Dictionary) -> void:
	var near := _cells.touching(Room.box_of(model).grow(DOOR_SWING))
	for mesh in Room.meshes_of(model):
		var motion: World.Motion = moving.get(mesh, World.Motion.NONE)
		if motion == World.Motion.ANYWHERE or not mesh.mesh:
			continue
		var bounds := mesh.global_transform * mesh.get_aabb()
		var places := _places_of(bounds.grow(DOOR_SWING if motion == World.Motion.DOOR else TOUCH), near)
		var is_mirrored := mesh.global_basis.determinant() < 0
		var home: Variant = _home(bounds, places)
		var key := [room, home, places.has(null), is_mirrored, motion == World.Motion.NONE]
		if not groups.has(key):
			groups[key] = Group.new()
			groups[key].home = home
			groups[key].bounds = bounds
			groups[key].is_mirrored = is_mirrored
			groups[key].is_still = motion == World.Motion.NONE
			if motion != World.Motion.NONE:
				_follow(room, groups[key])
			elif room:
				_groups_of_rooms.get_or_add(room, []).append(groups[key])
		var group: Group = groups[key]
		group.meshes.append(mesh)
		group.bounds = group.bounds.merge(bounds)
		group.places.merge(places)
		_layers[mesh] = mesh.layers
		_drawn[mesh] = true


## Has a group of moving parts drawn one by one for a while after each change of its room.
func _follow(room: Room, group: Group) -> void:
	var stir := func() -> void:
		group.rests_from = _clock + SETTLING
		if group.merged:
			_discard(group.merged)
			group.merged = null
	room.moved.connect(stir.unbind(1))
	room.undone.connect(stir)
	room.restarted.connect(stir)


## The cells that a box reaches into, and null unless one of them holds all of it.
func _places_of(bounds: AABB, near: Array[Cells.Cell]) -> Dictionary:
	var places := {null: true}
	for cell in near:
		if cell.bounds.intersects(bounds):
			places[cell] = true
			var own := cell.to_cell * bounds
			if cell.box.grow(0.1).encloses(own) and _is_clear_of_sides(own, cell.box) and _is_sheltered(own, cell):
				places.erase(null)
	return places


func _is_clear_of_sides(inner: AABB, box: AABB) -> bool:
	return Rect2(box.position.x, box.position.z, box.size.x, box.size.z).encloses(
		Rect2(inner.position.x, inner.position.z, inner.size.x, inner.size.z)
	)


func _is_sheltered(inner: AABB, cell: Cells.Cell) -> bool:
	return range(8).all(func(corner: int) -> bool: return cell.shelters(inner.get_endpoint(corner)))


func _home(bounds: AABB, places: Dictionary) -> Variant:
	for cell: Cells.Cell in places:
		if cell and cell.box.grow(0.3).has_point(cell.to_cell * bounds.get_center()):
			return cell
	return Vector3i((bounds.get_center() / PLOT).floor())


func _views_of_groups(camera: Camera3D) -> Dictionary:
	var seen := _cells.seen_by(camera)
	var views := {}
	for place: Cells.Cell in seen:
		for group: Group in _groups.get(place, []):
			views[group] = seen[place].merge(views.get(group, seen[place]))
	return views


## The sides of the pyramid from the camera through a rectangle of the screen, and its far end. They face out.
func _planes(camera: Camera3D, view: Rect2) -> Array[Plane]:
	var lens := camera.get_camera_projection()
	var low := view.position / Vector2(lens.x.x, lens.y.y)
	var high := view.end / Vector2(lens.x.x, lens.y.y)
	var ahead := -camera.global_basis.z
	var planes: Array[Plane] = [Plane(ahead, camera.global_position + ahead * camera.far)]
	for normal: Vector3 in [Vector3(-1, 0, -low.x), Vector3(1, 0, high.x), Vector3(0, -1, -low.y), Vector3(0, 1, high.y)]:
		planes.append(Plane(camera.global_basis * normal, camera.global_position))
	return planes


func _want_all(meshes: Array, wanted: Dictionary) -> void:
	for mesh: Variant in meshes:
		if is_instance_valid(mesh):
			wanted[mesh] = true


func _choose(group: Group, planes: Array[Plane], eye: Vector3, wanted: Dictionary) -> void:
	var has_moved := group.rests_from > 0
	if not (has_moved or _is_within(group.bounds, planes)):
		return  # so that what is out of view does not keep the rest waiting to be merged
	var is_far := eye.distance_to(eye.clamp(group.bounds.position, group.bounds.end)) > MERGED_FROM
	var is_merged := is_far and not group.is_mirrored and _clock >= group.rests_from and _merge(group)
	_want_shadow(group, wanted)
	if is_merged:
		if _is_within(group.merged.get_aabb(), planes):
			wanted[group.merged] = true
			group.merged.cast_shadow = NO_SHADOW if group.shadow else OWN_SHADOW
		return
	for mesh: Variant in group.meshes:
		if is_instance_valid(mesh) and mesh.visible and _is_within(mesh.global_transform * mesh.get_aabb(), planes):
			wanted[mesh] = true


func _is_within(bounds: AABB, planes: Array[Plane]) -> bool:
	var middle := bounds.get_center()
	for plane in planes:
		if plane.distance_to(middle) > plane.normal.abs().dot(bounds.size) / 2:
			return false
	return true


## Whether a group has its one mesh.
func _merge(group: Group) -> bool:
	if not group.merged and _take_turn():
		group.merged = _join(group.meshes.filter(_is_shown), false)
	return group.merged != null


func _want_shadow(group: Group, wanted: Dictionary) -> void:
	if not group.shadow and group.is_still and not group.is_mirrored and _take_turn():
		var shown := group.meshes.filter(_is_shown)
		group.casters = shown.filter(func(mesh: MeshInstance3D) -> bool: return mesh.cast_shadow == OWN_SHADOW)
		group.shadow = _join(group.casters, true)
		group.shadow.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
		for mesh: MeshInstance3D in group.casters:
			mesh.cast_shadow = NO_SHADOW
	if group.shadow:
		wanted[group.shadow] = true


func _drop_shadow(group: Group) -> void:
	if group.shadow:
		_discard(group.shadow)
		group.shadow = null
		for mesh: MeshInstance3D in group.casters.filter(is_instance_valid):
			mesh.cast_shadow = OWN_SHADOW


## Whether a mesh may be made now. A frame makes one, so that none takes long, but at a cut a wait goes unnoticed.
func _take_turn() -> bool:
	var may := _may_merge or _is_cut
	_may_merge = false
	return may


func _is_shown(mesh: Variant) -> bool:
	return is_instance_valid(mesh) and mesh.is_visible_in_tree()


## Adds one mesh that stands for many, with a surface for each material. For a shadow, opaque materials are alike.
func _join(meshes: Array, is_shadow: bool) -> MeshInstance3D:
	var tools := {}
	var materials := {}
	for mesh: MeshInstance3D in meshes:
		for surface in mesh.mesh.get_surface_count():
			var material := mesh.get_active_material(surface)
			var is_opaque: bool = material is BaseMaterial3D and material.transparency == BaseMaterial3D.TRANSPARENCY_DISABLED
			var key := [material.cull_mode if is_shadow and is_opaque else material, mesh.mesh.surface_get_format(surface)]
			tools.get_or_add(key, SurfaceTool.new()).append_from(mesh.mesh, surface, mesh.global_transform)
			materials[key] = material
	var joined := MeshInstance3D.new()
	joined.mesh = ArrayMesh.new()
	for key: Array in tools:
		tools[key].set_material(materials[key])
		tools[key].commit(joined.mesh)
	add_child(joined)
	_layers[joined] = joined.layers
	joined.layers = 0  # until it is wanted
	return joined


func _discard(joined: MeshInstance3D) -> void:
	_layers.erase(joined)
	_drawn.erase(joined)
	joined.free()
