// One game of a table. It knows no puzzle, and this file needs no UnityEngine.
using System;
using System.Collections.Generic;
using System.Linq;

namespace PuzzleRooms
{
    /// <summary>An item of a pack's `solution`: the number of a switch, cell or piece, or a slide.</summary>
    [Serializable]
    public struct Move
    {
        public int piece;
        public string direction;
        public int distance;

        public Move(int piece, string direction = "", int distance = 1)
        {
            this.piece = piece;
            this.direction = direction;
            this.distance = distance;
        }

        public static implicit operator Move(int number) => new Move(number);
    }

    [Serializable]
    public class SavedGame
    {
        public string fingerprint = "";
        public Move[] moves = { };
        public bool door_open, assisted;
    }

    public class Game
    {
        class Played
        {
            public Move Move;
            public TableAction Action;
            public bool Counts; // false if it continues the move before it
            public readonly Dictionary<int, int> Before = new Dictionary<int, int>();
        }

        public readonly Table Table;
        public readonly int[] Values;
        public int MoveCount { get; private set; }
        public bool IsSolved => Hold(Table.win, 0);
        /// <summary>Whether an auto-solve has moved in this game.</summary>
        public bool Assisted { get; set; }
        public IEnumerable<Move> Moves => history.Select(each => each.Move);

        readonly List<Played> history = new List<Played>();
        readonly Dictionary<string, TableAction> byName = new Dictionary<string, TableAction>();
        readonly TableAction[] announced;

        public Game(Table table)
        {
            Table = table;
            Values = (int[])table.start.Clone();
            announced = table.actions.Where(action => action.ready != Table.None).ToArray();
            foreach (var action in table.actions) byName[$"{action.index} {action.direction}"] = action;
        }

        /// <summary>Null if the table has no such move.</summary>
        public TableAction ActionOf(Move move)
        {
            TableAction action;
            bool sound = string.IsNullOrEmpty(move.direction) ? move.distance == 1 : move.distance >= 1;
            return sound && byName.TryGetValue($"{move.piece} {move.direction}", out action) ? action : null;
        }

        /// <summary>False if the move is blocked, changes nothing, or the puzzle is solved.</summary>
        public bool Play(Move move)
        {
            var played = new Played { Move = move, Action = ActionOf(move) };
            if (played.Action == null || IsSolved) return false;
            for (int step = 0; step < move.distance; step++)
            {
                if (Step(played.Action, played.Before)) continue;
                PutBack(played.Before);
                return false;
            }
            foreach (var action in announced) Write(action.ready, Reach(action, 1), played.Before);
            int group = played.Action.group;
            played.Counts = group == Table.None || history.Count == 0 || history.Last().Action.group != group;
            if (played.Counts) MoveCount++;
            history.Add(played);
            return true;
        }

        /// <summary>Takes back what counts as one move, and returns its slides, the last first.</summary>
        public List<Move> Undo()
        {
            var undone = new List<Move>();
            for (int count = MoveCount; count > 0 && MoveCount == count;)
            {
                var played = history.Last();
                history.RemoveAt(history.Count - 1);
                PutBack(played.Before);
                if (played.Counts) MoveCount--;
                undone.Add(played.Move);
            }
            return undone;
        }

        public SavedGame Save() =>
            new SavedGame { fingerprint = Table.fingerprint, moves = Moves.ToArray(), assisted = Assisted };

        /// <summary>Null if the saved game is not of this table.</summary>
        public static Game Restore(Table table, SavedGame saved)
        {
            var game = new Game(table) { Assisted = saved.assisted };
            return saved.fingerprint == table.fingerprint && saved.moves.All(game.Play) ? game : null;
        }

        /// <summary>How often in a row the action can be made now, up to `most`.</summary>
        public int Reach(TableAction action, double most)
        {
            var before = new Dictionary<int, int>();
            int steps = 0;
            while (steps < most && Step(action, before)) steps++;
            PutBack(before);
            return steps;
        }

        bool Step(TableAction action, Dictionary<int, int> before)
        {
            int offset = action.anchor == Table.None ? 0 : Values[action.anchor];
            if (!Hold(action.needs, offset) || !AreZero(action.zeros)) return false;
            bool changed = false;
            for (int at = 0; at < action.sets.Length; at += 2)
                changed |= Write(action.sets[at] + offset, action.sets[at + 1], before);
            for (int at = 0; at < action.adds.Length; at += 2)
            {
                int variable = action.adds[at];
                changed |= Write(variable, Wrapped(Values[variable] + action.adds[at + 1], action.modulus), before);
            }
            return changed;
        }

        bool Hold(int[] pairs, int offset)
        {
            for (int at = 0; at < pairs.Length; at += 2)
                if (!Exists(pairs[at] + offset) || Values[pairs[at] + offset] != pairs[at + 1]) return false;
            return true;
        }

        bool AreZero(int[] runs)
        {
            for (int at = 0; at < runs.Length; at += 3)
                for (int along = 0; along < runs[at + 2]; along++)
                    if (Values[runs[at] + along * runs[at + 1]] != 0) return false;
            return true;
        }

        bool Write(int variable, int value, Dictionary<int, int> before)
        {
            if (!Exists(variable) || Values[variable] == value) return false;
            if (!before.ContainsKey(variable)) before[variable] = Values[variable];
            Values[variable] = value;
            return true;
        }

        bool Exists(int variable) => variable >= 0 && variable < Values.Length;

        internal static int Wrapped(int value, int modulus) =>
            modulus == 0 ? value : (value % modulus + modulus) % modulus;

        void PutBack(Dictionary<int, int> before)
        {
            foreach (var pair in before) Values[pair.Key] = pair.Value;
        }
    }
}
