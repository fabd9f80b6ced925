extends Node3D
## The lights of a room or a level, and the air of a room.
##
## The first of these nodes in a world directs them all. It keeps the lights nearest to the camera on, as many as the
## renderer can draw, and shows the air of the nearest room unless the project has an Environment of its own.

const Air := preload("air.gd")
const CHOOSING_SECONDS := 0.2
const FADE_SECONDS := 0.4
const AIR_SECONDS := 0.7
const SPARE_LIGHTS := 6  # of the renderer's limit, for those that fade out and those of the project
const FORWARD_LIGHTS := 96
const FORWARD_DISTANCE := 200.0
const SHADOW_DISTANCE := 14.0
const SUN_DISTANCE := 25.0  # from a room without a ceiling, within which its sun shines
## The Compatibility renderer adds a light with shadows after encoding the picture, which makes it much brighter.
const SHADOWED_SHARE := 0.36

@export_color_no_alpha var ambient := Color.WHITE
## At 0 this node has no air, as in a level, whose corridors take that of the nearest room or of `passages`.
@export var ambient_energy := 0.0
@export var fog_density := 0.0
@export var is_indoors := false
@export_color_no_alpha var zenith := Color.BLACK
@export_color_no_alpha var horizon := Color.BLACK
## Replaces the colours of the sky.
@export var panorama: Texture2D
@export var panorama_energy := 1.0
## In a level of several themes: the box of each corridor and hall, then its ambient, ambient_energy and fog_density.
@export var passages := []

var _group: StringName
var _lights: Array[Light3D]
var _energies := {}  # at full strength, by light
var _shares := {}  # of that strength, for the lights that are on or fade
var _chosen := {}  # the lights that should be on
var _is_compatibility := RenderingServer.get_rendering_device() == null

# Only the director uses these.
var _air: Air
var _nearest: Node3D
var _haze: Array  # the ambient, ambient_energy and fog_density where the camera is
var _members := 0
var _since_choice := INF


func _enter_tree() -> void:
	_group = "puzzle_lights_%d" % get_world_3d().get_instance_id()
	add_to_group(_group)


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS  # a game that starts paused, behind its title, needs its lights and air too
	var model := get_parent().find_child("Model", true, false)
	_lights.assign(get_children().filter(func(node: Node) -> bool: return node is Light3D))
	if model:
		_lights.append_array(model.find_children("*", "Light3D", true, false))
	var is_sunlit := _lights.any(func(light: Light3D) -> bool: return light.has_meta("is_local"))
	for key: Light3D in _lights.filter(func(light: Light3D) -> bool: return light.has_meta("is_key")):
		if _is_compatibility and is_sunlit:  # the sun casts the shadows, and draws the room twice more already
			key.shadow_enabled = false
		elif _is_compatibility and key.shadow_enabled:
			_add_stand_in(key)
	for light in _lights:
		if model and light.has_meta("hangs_on"):
			_hang(light, model.find_child(light.get_meta("hangs_on"), true, false))
		if model and light.has_meta("fixture") and not _is_compatibility:
			_let_through(model.find_child(light.get_meta("fixture"), true, false))
		_suit_renderer(light)
		_energies[light] = light.light_energy
		_shares[light] = 1.0


func _exit_tree() -> void:
	remove_from_group(_group)
	if _air:
		_air.leave()
		_air = null


func _process(delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	if not camera or get_tree().get_first_node_in_group(_group) != self:
		return
	var members := get_tree().get_nodes_in_group(_group)
	var is_cut := not _air or members.size() != _members  # nothing fades when rooms come or go
	_members = members.size()
	_since_choice += delta
	if is_cut or _since_choice > CHOOSING_SECONDS:
		_since_choice = 0
		_choose(members, camera.global_position - camera.global_basis.z * camera.near)
	var step := 1.0 if is_cut else minf(1, delta / FADE_SECONDS)
	for member in members:
		member._shine(step)
	if not _air:
		_air = Air.new(get_world_3d())
	if is_instance_valid(_nearest):
		_air.approach(_nearest, _haze, 1.0 if is_cut else minf(1, delta / AIR_SECONDS), camera)


## Each light with shadows draws what it reaches again, so from outside a room a copy without them lights its puzzle.
func _add_stand_in(key: Light3D) -> void:
	var copy: Light3D = key.duplicate()
	copy.shadow_enabled = false
	copy.set_meta("when_nearest", false)
	key.set_meta("when_nearest", true)
	add_child(copy)
	_lights.append(copy)


func _hang(light: Light3D, holder: Node) -> void:
	if holder and holder.global_basis.determinant() > 0.001:
		light.reparent(holder)


## Keeps a torch from casting the shadow of its own flame.
func _let_through(fixture: Node) -> void:
	if fixture is GeometryInstance3D:
		fixture.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF


func _suit_renderer(light: Light3D) -> void:
	if light is DirectionalLight3D:
		light.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
		light.directional_shadow_max_distance = 2 * SHADOW_DISTANCE
	elif _is_compatibility:  # each further shadow would draw the room again
		light.shadow_enabled = light.shadow_enabled and light.has_meta("is_key")
	else:
		light.shadow_enabled = light.shadow_enabled or light.has_meta("flicker")
		light.distance_fade_enabled = true
		light.distance_fade_begin = FORWARD_DISTANCE
		light.distance_fade_shadow = SHADOW_DISTANCE
		light.distance_fade_length = 4.0
	if light.has_meta("is_key"):
		light.shadow_bias = 0.1
		light.shadow_normal_bias = 2.0
		light.shadow_blur = 1.5
		light.light_volumetric_fog_energy = 0.2
	if _is_compatibility and light.shadow_enabled:
		light.light_energy *= SHADOWED_SHARE


## Decides which lights of all members are on, and whose air is shown.
func _choose(members: Array[Node], eye: Vector3) -> void:
	var ranked := {"OmniLight3D": [], "SpotLight3D": [], "DirectionalLight3D": []}
	_nearest = _nearest_room(members, eye)
	if _nearest:
		_haze = _haze_at(members, eye)
	for member in members:
		var distance: float = member._distance_to(eye)
		var is_nearest := member == _nearest
		member._chosen.clear()
		for light: Light3D in member._lights.filter(is_instance_valid):
			if light.get_meta("when_nearest", is_nearest) == is_nearest:
				ranked.get_or_add(light.get_class(), []).append([_gap(light, eye, distance), light, member])
	for kind: String in ranked:
		ranked[kind].sort_custom(func(a: Array, b: Array) -> bool: return a[0] < b[0])
		for entry: Array in _kept(kind, ranked[kind]):
			entry[2]._chosen[entry[1]] = true


func _nearest_room(members: Array[Node], eye: Vector3) -> Node3D:
	var nearest: Node3D = null
	var least := INF
	for member in members:
		var distance: float = member._distance_to(eye)
		if member.ambient_energy > 0 and distance < least:
			least = distance
			nearest = member
	return nearest


func _haze_at(members: Array[Node], eye: Vector3) -> Array:
	for member in members:
		for passage: Array in member.passages:
			if passage[0].has_point(member.to_local(eye)):
				return passage.slice(1)
	return [_nearest.ambient, _nearest.ambient_energy, _nearest.fog_density]


## The entries that stay on, of those of one kind of light, which come nearest first.
func _kept(kind: String, entries: Array) -> Array:
	if kind == "DirectionalLight3D":  # every room has its copy of the same suns
		var near := entries.filter(func(entry: Array) -> bool: return entry[0] < INF)
		return near.filter(func(entry: Array) -> bool: return entry[2] == near[0][2])
	if not _is_compatibility:
		return entries.slice(0, FORWARD_LIGHTS)
	var limit: int = ProjectSettings.get_setting("rendering/limits/opengl/max_renderable_lights")
	return entries.slice(0, maxi(1, limit - SPARE_LIGHTS))


## How far the eye is from what a light reaches. `to_room` is its distance from the light's room.
static func _gap(light: Light3D, eye: Vector3, to_room: float) -> float:
	if light is not DirectionalLight3D:
		return light.global_position.distance_to(eye) - light.get_param(Light3D.PARAM_RANGE)
	if light.has_meta("is_local"):
		return to_room if to_room < SUN_DISTANCE else INF
	return -1 / (1 + to_room)  # the artist's comes before any other


func _distance_to(eye: Vector3) -> float:
	var bounds: Variant = get_parent().get("bounds")
	var point := to_local(eye)
	return point.distance_to(point.clamp(bounds.position, bounds.end)) if bounds is AABB else 0.0


## Fades this node's lights by `step` towards on or off, and lets its fires waver.
func _shine(step: float) -> void:
	for light: Variant in _chosen:
		_shares.get_or_add(light, 0.0)
	var seconds := Time.get_ticks_msec() / 1000.0
	for light: Variant in _shares.keys():
		if not is_instance_valid(light):
			_shares.erase(light)
			continue
		var before: float = _shares[light]
		var share := move_toward(before, float(_chosen.has(light)), 1.0 if light is DirectionalLight3D else step)
		var flicker: float = light.get_meta("flicker", 0.0)
		if share != before or flicker > 0:
			var phase: float = seconds + light.global_position.dot(Vector3(1.7, 0, 2.3))
			light.light_energy = _energies[light] * share * (1 + flicker * sin(7 * phase) * sin(11.3 * phase))
			light.visible = share > 0
		_shares[light] = share
		if share == 0:
			_shares.erase(light)
