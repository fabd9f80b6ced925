extends Node
## Turns the player's head to something that they should see. It gives up as soon as they turn it themselves.

const Player := preload("player.gd")
const SECONDS := 0.9

var _turn: Tween
var _last: Vector2  # the angles that were set last

@onready var _player: Player = $"../Player"


## Turns until a point is in the middle of the view, or `aside` radians to the right of that.
func turn_to(point: Vector3, aside := 0.0) -> void:
	stop()
	var way := point - _player.eyes.global_position
	_last = _angles()
	var across := angle_difference(_last.x, atan2(-way.x, -way.z) + aside)
	_turn = create_tween().set_trans(Tween.TRANS_SINE)
	_turn.tween_method(_set_angles, _last, Vector2(_last.x + across, asin(way.normalized().y)), SECONDS)


func stop() -> void:
	if _turn:
		_turn.kill()


func _set_angles(angles: Vector2) -> void:
	if _angles().distance_to(_last) > 0.01:
		stop()
		return
	_player.rotation.y = angles.x
	_player.eyes.rotation.x = angles.y
	_last = _angles()


func _angles() -> Vector2:
	return Vector2(_player.rotation.y, _player.eyes.rotation.x)
