extends CharacterBody3D
## A first-person player, who moves as a level's proof assumes. Change them in Blender, so that the proof knows.

signal rescued  ## They fell out of the world, stuck in a crevice or were squeezed, and are back on safe ground.

const Controls := preload("controls.gd")
const Legs := preload("legs.gd")
const STEEPEST_LOOK := 1.5
const ACCELERATION := 14.0
const JUMP_PATIENCE := 0.15  # seconds for which a jump waits for the ground
const JAM_PATIENCE := 1.0  # seconds for which they may try to get out of a crevice
const EYE_STIFFNESS := 16.0  # with which the eyes follow the body up and down stairs
const TRAIL_SPACING := 0.5
const TRAIL_LENGTH := 100

@export var mouse_sensitivity := 0.0022
@export var stick_sensitivity := 2.6
@export var invert_y := false

## False while the board view has the controls.
var steered := true
## The height under which the player has fallen out of the world.
var lowest := -100.0
## From how far the player can use what they aim at.
var reach := 6.0
var finish_reach := 1.0
var eye_height := 1.6
var is_standing: bool:
	get:
		return _legs.is_standing

var _speed := 3.6
var _legs := Legs.new(self)
var _walk := Vector3.ZERO  # in metres a second
var _jump_wanted := 0.0  # seconds left
var _eye_lag := 0.0
var _trail: Array[Vector3] = []  # of safe ground, oldest first

@onready var eyes: Camera3D = $Eyes


func _ready() -> void:
	describe({})


func _unhandled_input(event: InputEvent) -> void:
	if steered and event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_turn(event.screen_relative * mouse_sensitivity)


func _process(delta: float) -> void:
	if steered:
		_turn(Controls.look() * stick_sensitivity * delta)


func _physics_process(delta: float) -> void:
	var stick := Controls.walk() if steered else Vector2.ZERO
	_walk = _walk.lerp(basis * Vector3(stick.x, 0, stick.y) * _speed, minf(1, ACCELERATION * delta))
	_jump_wanted = JUMP_PATIENCE if steered and Input.is_action_just_pressed("jump") else _jump_wanted - delta
	if _jump_wanted > 0 and is_standing:
		_jump_wanted = 0
		_legs.jump()
	var is_stuck := _legs.seconds_jammed > JAM_PATIENCE or _legs.is_squeezed_at(global_position)
	if global_position.y < lowest or is_stuck or _legs.has_boarded:
		_go_back()
	var before := global_position
	var was_standing := is_standing
	_legs.move(_walk * delta, delta)
	velocity = (global_position - before) / delta
	_move_eyes(global_position.y - before.y if was_standing and is_standing else 0.0, delta)
	_extend_trail()


## Takes the `player` of a level's sidecar. What that lacks stays as it is.
func describe(player: Dictionary) -> void:
	_speed = player.get("speed", _speed)
	reach = player.get("reach", reach)
	finish_reach = player.get("finish_reach", finish_reach)
	eye_height = player.get("eye_height", eye_height)
	_legs.describe(player)
	$Shape.shape = _legs.capsule
	$Shape.position.y = _legs.capsule.height / 2
	eyes.position.y = eye_height


func stand_at(place: Node3D) -> void:
	put_at(place.global_position)
	rotation.y = place.global_rotation.y
	eyes.rotation.x = -0.12


## Puts the feet at a point, which also counts as safe ground.
func put_at(point: Vector3) -> void:
	_trail = [point]
	_drop_at(point)


func _drop_at(point: Vector3) -> void:
	_legs.put_at(point)
	_walk = Vector3.ZERO
	_eye_lag = 0


func _turn(by: Vector2) -> void:
	rotation.y -= by.x
	eyes.rotation.x = clampf(eyes.rotation.x - (-by.y if invert_y else by.y), -STEEPEST_LOOK, STEEPEST_LOOK)


## The eyes stay behind when the body has climbed, so that stairs feel like a ramp. They never leave the body.
func _move_eyes(climbed: float, delta: float) -> void:
	_eye_lag = clampf((_eye_lag - climbed) * exp(-EYE_STIFFNESS * delta), -0.4, _legs.capsule.height - eye_height)
	eyes.position.y = eye_height + _eye_lag


func _extend_trail() -> void:
	if is_standing and (_trail.is_empty() or _trail[-1].distance_to(global_position) > TRAIL_SPACING):
		_trail.append(global_position)
		if _trail.size() > TRAIL_LENGTH:
			_trail.remove_at(1)  # the first is the last resort


## Goes back along the trail, past the brink, to where there is still room and a floor.
func _go_back() -> void:
	if _trail.is_empty():
		return
	if _trail.size() > 1 and (global_position.y < lowest or _legs.has_boarded):
		_trail.pop_back()
	while _trail.size() > 1 and not _legs.can_stand_at(_trail[-1]):
		_trail.pop_back()
	if global_position.y < lowest or not _legs.is_squeezed_at(_trail[-1]):
		_drop_at(_trail[-1])
		rescued.emit()
