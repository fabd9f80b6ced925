// A level's table of gates, and which of them are open. This file needs no UnityEngine.
using System;
using System.Collections.Generic;
using System.Linq;

namespace PuzzleRooms
{
    /// <summary>A level's sidecar as JsonUtility reads it, so the fields have the names of its keys.</summary>
    [Serializable]
    public class LevelSidecar
    {
        public const int NewestVersion = 2;

        public int version;
        public LevelTable export = new LevelTable();

        /// <summary>Why the level cannot be played, or null if it can.</summary>
        public string Problem()
        {
            if (version > NewestVersion)
                return $"its sidecar has version {version}, and these scripts read version {NewestVersion}";
            if (export.table.version > 0) return "it is a hub of Puzzle Rooms 0.2";
            bool arePlaced = export.rooms.All(room => room.position.Length == 3 && room.rotation.Length == 4);
            bool haveStops = export.gates.SelectMany(gate => gate.moves).All(move => move.Stops >= 2);
            return version > 0 && arePlaced && haveStops ? null : "its sidecar is damaged";
        }
    }

    [Serializable]
    public class LevelTable
    {
        public PlacedRoom[] rooms = { };
        public Gate[] gates = { };
        public Table table = new Table(); // only the hubs of 0.2 have one

        /// <summary>Every name that the model must have.</summary>
        public IEnumerable<string> Nodes() =>
            gates.Select(gate => gate.node)
                .Concat(gates.SelectMany(gate => gate.moves).Select(move => move.node))
                .Concat(gates.SelectMany(gate => gate.seals).Select(seal => seal.node));
    }

    /// <summary>Where a room stands in a level.</summary>
    [Serializable]
    public class PlacedRoom
    {
        public string id = "", model = "";
        public float[] position = { }, rotation = { };
        public bool optional;
    }

    /// <summary>Something that opens for good once `needed` of its rooms have been solved.</summary>
    [Serializable]
    public class Gate
    {
        public string node = "", name = "";
        public string[] rooms = { };
        public int needed;
        public float seconds;
        public GateMove[] moves = { };
        public Seal[] seals = { };
    }

    /// <summary>A node of a gate, and the poses through which it passes from shut to open.</summary>
    [Serializable]
    public class GateMove
    {
        public string node = "";
        public float[] poses = { };

        public int Stops => poses.Length / Table.PoseSize;

        /// <summary>Gives the stop last passed at this share of the time, and how far on the node is.</summary>
        public int StopAt(float time, out float onward)
        {
            float travelled = time * time * (3 - 2 * time) * (Stops - 1);
            int stop = Math.Min((int)travelled, Stops - 2);
            onward = travelled - stop;
            return stop;
        }
    }

    /// <summary>A light on a gate that shows that one of its rooms has been solved.</summary>
    [Serializable]
    public class Seal
    {
        public string node = "", room = "";
    }

    /// <summary>Counts the solved rooms of a level, and tells what follows. A room counts once, for good.</summary>
    public class LevelProgress
    {
        public event Action<Seal> SealLit;
        public event Action<Gate> GateOpened;
        public event Action Completed;

        readonly LevelTable level;
        readonly HashSet<string> solved = new HashSet<string>();

        public LevelProgress(LevelTable level)
        {
            this.level = level;
        }

        /// <summary>Whether every room that is not optional has been solved.</summary>
        public bool IsComplete => level.rooms.All(room => room.optional || solved.Contains(room.id));

        public bool IsOpen(Gate gate) => gate.rooms.Count(solved.Contains) >= gate.needed;

        /// <summary>Counts the room with this id as solved.</summary>
        public void Count(string room)
        {
            bool wasComplete = IsComplete;
            var shut = level.gates.Where(gate => !IsOpen(gate)).ToArray();
            if (!solved.Add(room)) return;
            var opened = shut.Where(IsOpen).ToArray();
            bool completes = IsComplete && !wasComplete;
            foreach (var seal in level.gates.SelectMany(gate => gate.seals).Where(seal => seal.room == room))
                SealLit?.Invoke(seal);
            foreach (var gate in opened) GateOpened?.Invoke(gate);
            if (completes) Completed?.Invoke();
        }
    }
}
