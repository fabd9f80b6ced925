extends CharacterBody3D
## A first-person player.

const Controls := preload("controls.gd")
const STEEPEST_LOOK := 1.5

@export var speed := 3.6
@export var jump_speed := 4.2
@export var mouse_sensitivity := 0.0022
@export var stick_sensitivity := 2.6

## False while the board view has the controls.
var steered := true

@onready var eyes: Camera3D = $Eyes


func _unhandled_input(event: InputEvent) -> void:
	if steered and event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_turn(event.screen_relative * mouse_sensitivity)


func _process(delta: float) -> void:
	if steered:
		_turn(Controls.look() * stick_sensitivity * delta)


func _physics_process(delta: float) -> void:
	var walk := Controls.walk() * speed if steered else Vector2.ZERO
	var wanted := basis * Vector3(walk.x, velocity.y, walk.y)
	velocity = velocity.lerp(wanted, minf(1, 14 * delta)) + get_gravity() * delta
	if steered and is_on_floor() and Input.is_action_just_pressed("jump"):
		velocity.y = jump_speed
	move_and_slide()


func stand_at(place: Node3D) -> void:
	global_position = place.global_position + Vector3.UP * 0.02
	rotation.y = place.global_rotation.y
	eyes.rotation.x = -0.12
	velocity = Vector3.ZERO


func _turn(by: Vector2) -> void:
	rotation.y -= by.x
	eyes.rotation.x = clampf(eyes.rotation.x - by.y, -STEEPEST_LOOK, STEEPEST_LOOK)
