// A sidecar as JsonUtility reads it, so the fields have the names of its keys. This file needs no UnityEngine.
using System;
using System.Collections.Generic;
using System.Linq;

namespace PuzzleRooms
{
    /// <summary>The sidecar of a room.</summary>
    [Serializable]
    public class Sidecar
    {
        public Puzzle[] puzzles = { };

        public string Id => puzzles.Length > 0 ? puzzles[0].id : "";
        public Table Table => puzzles.Length > 0 ? puzzles[0].export.table : new Table();
    }

    [Serializable]
    public class Puzzle
    {
        public string id = "";
        public Export export = new Export();
    }

    [Serializable]
    public class Export
    {
        public Table table = new Table();
    }

    /// <summary>A room's rules and poses. A position is a list of whole numbers, the variables.</summary>
    [Serializable]
    public class Table
    {
        public const int NewestVersion = 1, None = -1, PoseSize = 10;

        public int version, par;
        public string fingerprint = "", objective = "", instruction = "";
        public int[] start = { }, win = { }, solution = { };
        public TableAction[] actions = { };
        public View[] views = { }, door = { }, finale = { };
        public float[] poses = { };
        public float door_seconds, step_seconds;
        public bool any_order, walked_on;
        public HintData hints = new HintData();

        /// <summary>Every name that the model must have.</summary>
        public IEnumerable<string> Nodes() =>
            views.Concat(door).Concat(finale)
                .SelectMany(view => view.links.Concat(new[] { view.node, view.trigger }))
                .Concat(actions.SelectMany(action => action.springs.Select(spring => spring.node)))
                .Concat(actions.Select(action => action.node))
                .Where(name => !string.IsNullOrEmpty(name));

        /// <summary>Why the table cannot be played, or null if it can.</summary>
        public string Problem()
        {
            if (version < 1) return "it holds no table";
            if (version > NewestVersion)
                return $"its table has version {version}, and these scripts read version {NewestVersion}";
            bool whole = start.Length > 0 && win.Length > 0 && door.Length > 0 && poses.Length % PoseSize == 0
                && Below(win, start.Length, 2) && Below(solution, actions.Length, 2) && actions.All(IsWhole)
                && views.All(view => IsWhole(view, start.Length))
                && door.Concat(finale).All(view => IsWhole(view, 1))
                && hints.cycles.All(cycle => Below(cycle.actions, actions.Length, 2)) && hints.factors.Length % 2 == 0
                && hints.factors.Where((number, at) => at % 2 == 0).All(each => each >= 0 && each < start.Length);
            return whole ? null : "its table is damaged";
        }

        bool IsWhole(TableAction action)
        {
            int count = start.Length;
            // The variables of an anchored action are known only in play.
            Func<int[], bool> arePairs = list => action.anchor == None ? Below(list, count, 2) : list.Length % 2 == 0;
            if (!Below(action.zeros, count, 3)) return false;
            var lasts = Enumerable.Range(0, action.zeros.Length / 3)
                .Select(run => action.zeros[3 * run] + action.zeros[3 * run + 1] * (action.zeros[3 * run + 2] - 1));
            return arePairs(action.needs) && arePairs(action.sets) && Below(action.adds, count, 2)
                && Below(lasts.ToArray(), count) && Below(new[] { action.anchor + 1, action.ready + 1 }, count + 1)
                && action.drag.Length % 3 == 0 && action.springs.All(spring => ArePoses(spring.poses, 2));
        }

        bool IsWhole(View view, int variableCount)
        {
            if (string.IsNullOrEmpty(view.node) || !Below(view.variables, variableCount) || !ArePoses(view.poses, 1))
                return false;
            if (view.kind == "slide") return view.steps.Length == 3 * view.variables.Length;
            bool travels = view.poses.Length == 2 && view.distance > 0 && view.dwindle > 0
                && ArePoses(view.link_poses, view.links.Length);
            return view.variables.Length == 1 && (view.kind == "choice" || (view.kind == "departure" && travels));
        }

        bool ArePoses(int[] numbers, int least) => numbers.Length >= least && Below(numbers, poses.Length / PoseSize);

        /// <summary>Whether the first number of every `stride` is an index below `count`.</summary>
        static bool Below(int[] list, int count, int stride = 1) =>
            list.Length % stride == 0
            && !list.Where((number, at) => at % stride == 0 && (number < 0 || number >= count)).Any();
    }

    /// <summary>A move, or one step of a slide.</summary>
    [Serializable]
    public class TableAction
    {
        public int index, group, anchor, ready, modulus;
        public string direction = "", node = "";
        public int[] needs = { }, zeros = { }, sets = { }, adds = { };
        public float seconds;
        public float[] drag = { };
        public View[] springs = { };

        public bool Slides => !string.IsNullOrEmpty(direction);

        public Move ToMove(int steps) => new Move(index, direction, steps);
    }

    /// <summary>What the table says about hints.</summary>
    [Serializable]
    public class HintData
    {
        public string checksum = ""; // of the distances beside the sidecar, if the room has any
        public long[] factors = { }, weights = { }; // they give a position its key in the distances
        public Cycle[] cycles = { };
    }

    /// <summary>Pairs of an action and a number of times, which together change nothing.</summary>
    [Serializable]
    public class Cycle
    {
        public int family;
        public int[] actions = { };
    }

    /// <summary>How variables pose a node.</summary>
    [Serializable]
    public class View
    {
        public string kind = "", node = "", trigger = "";
        public int[] variables = { }, poses = { }, link_poses = { };
        public float[] steps = { };
        public int distance;
        public float dwindle;
        public string[] links = { };
    }
}
