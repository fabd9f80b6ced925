using System.Collections.Generic;
using UnityEngine;

namespace PuzzleRooms
{
    /// <summary>Puts a level's rooms in place, keeps their doors open, and opens a hub's seals.</summary>
    public class PuzzleLevel : MonoBehaviour
    {
        public GameObject[] roomModels = { };
        [HideInInspector] public PlacedRoom[] places = { };

        /// <summary>In the level's order, once Start has run.</summary>
        public readonly List<PuzzleRoom> Rooms = new List<PuzzleRoom>();

        // Not Awake, in which a hall finds its own door by name, before the rooms bring theirs.
        void Start()
        {
            var hall = GetComponent<PuzzleRoom>();
            for (int index = 0; index < places.Length; index++)
            {
                if (roomModels[index] == null)
                {
                    Debug.LogError($"Puzzle Rooms cannot build {name}: {places[index].model} is missing.", this);
                    continue;
                }
                float[] at = places[index].position, turn = places[index].rotation;
                var room = Instantiate(roomModels[index], transform).GetComponent<PuzzleRoom>();
                room.transform.localPosition = new Vector3(-at[0], at[1], at[2]);
                room.transform.localRotation = new Quaternion(turn[0], -turn[1], -turn[2], turn[3]);
                room.keepDoorOpen = true;
                int seal = index;
                if (hall != null) room.DoorOpened += () => hall.Play(seal);
                Rooms.Add(room);
            }
        }
    }
}
