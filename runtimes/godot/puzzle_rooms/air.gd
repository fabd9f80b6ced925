extends RefCounted
## The ambient light, fog and sky of a world. They are its fallback, so any Environment of the project's own wins.

const FOG_BRIGHTNESS := 0.25
const SHORT_VIEW := 200.0  # metres
const NEARBY := 8.0

var _world: World3D
var _density := 0.0
var _indoors := 0.0  # the share of the sky that fog may hide
var _environment := Environment.new()
var _gradient := ProceduralSkyMaterial.new()
var _panorama := PanoramaSkyMaterial.new()


func _init(world: World3D) -> void:
	_world = world
	_environment.background_mode = Environment.BG_SKY
	_environment.sky = Sky.new()
	_environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	_environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED  # the sky would shine indoors
	_environment.tonemap_mode = Environment.TONE_MAPPER_FILMIC
	_environment.tonemap_white = 3.0
	_environment.tonemap_exposure = 0.8
	_environment.glow_enabled = true
	_environment.glow_intensity = 0.5
	_environment.fog_enabled = true
	_environment.fog_depth_begin = 0.0
	_environment.ssao_enabled = true
	_environment.ssao_radius = 1.0
	_environment.ssao_intensity = 2.4
	_environment.ssao_light_affect = 0.3
	var method: String = ProjectSettings.get_setting_with_override("rendering/renderer/rendering_method")
	if RenderingServer.get_rendering_device() and method != "mobile":  # only Forward+ has these
		_environment.adjustment_enabled = true
		_environment.adjustment_contrast = 1.08
		_environment.adjustment_saturation = 1.12
		_environment.ssao_intensity = 3.5
		_environment.ssao_light_affect = 0.5
		_environment.ssil_enabled = true
		_environment.volumetric_fog_enabled = true
		_environment.volumetric_fog_length = 32.0
		_environment.volumetric_fog_sky_affect = 0.0
	if not world.fallback_environment:
		world.fallback_environment = _environment


func leave() -> void:
	if _world.fallback_environment == _environment:
		_world.fallback_environment = null


## Goes a share of the way to the sky of a room's node of lights.gd, and to an ambient colour, its energy and a fog.
func approach(room: Node3D, haze: Array, share: float, camera: Camera3D) -> void:
	_environment.ambient_light_color = _environment.ambient_light_color.lerp(haze[0], share)
	_environment.ambient_light_energy = lerpf(_environment.ambient_light_energy, haze[1], share)
	_environment.fog_light_color = _environment.ambient_light_color
	_environment.fog_light_energy = FOG_BRIGHTNESS * _environment.ambient_light_energy
	_density = lerpf(_density, haze[2], share)
	_indoors = lerpf(_indoors, float(room.is_indoors and not room.panorama), share)
	_show_fog(camera)
	_show_sky(room, share)


## A camera that does not see far gets a fog that is as thick nearby, and hides the end of its view.
func _show_fog(camera: Camera3D) -> void:
	var density := _density if camera.near < 1 else 0.0  # a board's camera is far off, and would see only fog
	var is_short := density > 0 and camera.far <= SHORT_VIEW and camera.far > NEARBY
	var mode := Environment.FOG_MODE_DEPTH if is_short else Environment.FOG_MODE_EXPONENTIAL
	if _environment.fog_mode != mode:
		_environment.fog_mode = mode
	_environment.volumetric_fog_density = density / 4
	_environment.fog_density = 1.0 if is_short else density
	_environment.fog_sky_affect = _indoors if is_short else 0.0
	if is_short:
		_environment.fog_depth_end = camera.far
		_environment.fog_depth_curve = log(density * NEARBY) / log(smoothstep(0, camera.far, NEARBY))


## Changes the sky only if it differs, because each change renders it anew.
func _show_sky(room: Node3D, share: float) -> void:
	if room.panorama != _panorama.panorama:
		_panorama.panorama = room.panorama
		_panorama.energy_multiplier = room.panorama_energy
	if room.zenith != _gradient.sky_top_color or room.horizon != _gradient.sky_horizon_color:
		_gradient.sky_top_color = _towards(_gradient.sky_top_color, room.zenith, share)
		_gradient.sky_horizon_color = _towards(_gradient.sky_horizon_color, room.horizon, share)
		_gradient.ground_horizon_color = _gradient.sky_horizon_color
		_gradient.ground_bottom_color = _gradient.sky_top_color.darkened(0.6)
	var material: Material = _panorama if room.panorama else _gradient
	if _environment.sky.sky_material != material:
		_environment.sky.sky_material = material


## Goes a share of the way to a colour, and the whole way once the eye cannot tell them apart.
static func _towards(colour: Color, wanted: Color, share: float) -> Color:
	var gap := wanted - colour
	return wanted if Vector3(gap.r, gap.g, gap.b).length() < 0.01 else colour.lerp(wanted, share)
