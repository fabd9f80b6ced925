// Finds the next move of a shortest way from any position. This file needs no UnityEngine.
using System;
using System.Collections.Generic;
using System.Linq;

namespace PuzzleRooms
{
    /// <summary>The move to make, or else how many to undo. It has neither if there is no way.</summary>
    public struct Hint
    {
        public Move? Move;
        public int Undo;
    }

    /// <summary>Gives hints from the data that the solver has exported.</summary>
    public class Hints
    {
        /// <summary>A position that one counted move leads to, and the move that starts the way there.</summary>
        class Reached
        {
            public int[] Values;
            public Move? FirstMove;
        }

        readonly Table table;
        readonly Distances distances; // null where the table's cycles are enough

        /// <summary>Whether the table's file is missing or of another export, so that hints are poorer.</summary>
        public bool LacksFile => table.hints.checksum != "" && !distances.HasFile;

        /// <summary>`file` is the content of the .bytes file beside the sidecar, or null.</summary>
        public Hints(Table table, byte[] file)
        {
            this.table = table;
            if (!table.any_order || table.hints.checksum != "") distances = new Distances(table, file);
        }

        public Hint Next(Game game)
        {
            if (game.IsSolved || table.solution.Length == 0) return new Hint();
            if (distances == null) return new Hint { Move = FirstOwed(game) };
            var move = BestMove(game);
            return move.HasValue ? new Hint { Move = move } : new Hint { Undo = WayBack(game) };
        }

        // Where order does not matter, the player owes the solution less the moves made, and cycles may shorten that.
        Move? FirstOwed(Game game)
        {
            var order = table.solution.Where((number, at) => at % 2 == 0).ToArray();
            var made = game.Moves.ToLookup(game.ActionOf);
            var owed = table.actions.Select(action => -made[action].Count()).ToArray();
            foreach (int place in order) owed[place]++;
            int modulus = table.actions[0].modulus;
            if (modulus > 0)
            {
                owed = owed.Select(times => Game.Wrapped(times, modulus)).ToArray();
                foreach (var family in table.hints.cycles.GroupBy(cycle => cycle.family))
                    owed = Shortened(owed, family.ToArray(), modulus);
            }
            foreach (int place in order.Concat(Enumerable.Range(0, owed.Length)))
                if (owed[place] > 0) return table.actions[place].ToMove(1);
            return null;
        }

        // Tries every sum of the cycles, in a Gray code: each differs from the one before by a single cycle.
        static int[] Shortened(int[] owed, Cycle[] cycles, int modulus)
        {
            var best = (int[])owed.Clone();
            double sums = Math.Pow(modulus, cycles.Length);
            int change = 0, least = 0;
            for (int number = 1; number < sums; number++)
            {
                int digit = 0;
                for (int rest = number; rest % modulus == 0; rest /= modulus) digit++;
                var cycle = cycles[digit].actions;
                for (int at = 0; at < cycle.Length; at += 2)
                {
                    int before = owed[cycle[at]];
                    owed[cycle[at]] = (before + cycle[at + 1]) % modulus;
                    change += owed[cycle[at]] - before;
                }
                if (change >= least) continue;
                least = change;
                best = (int[])owed.Clone();
            }
            return best;
        }

        // The group of the last move is tried first, because going on with it costs nothing.
        Move? BestMove(Game game)
        {
            Move? best = null;
            int fewest = distances.MovesLeft(game.Values);
            int lastGroup = game.Moves.Select(move => game.ActionOf(move).group).LastOrDefault();
            var groups = table.actions.GroupBy(action => action.group).OrderBy(group => group.Key != lastGroup);
            foreach (var reached in groups.SelectMany(group => ReachedBy(group, game.Values)))
            {
                int left = distances.MovesLeft(reached.Values);
                if (left >= fewest) continue;
                fewest = left;
                best = reached.FirstMove;
            }
            return best;
        }

        // The nearest positions come first.
        IEnumerable<Reached> ReachedBy(IEnumerable<TableAction> group, int[] start)
        {
            var walker = new Game(table);
            var seen = new HashSet<string> { string.Join(",", start) };
            var queue = new List<Reached> { new Reached { Values = start } };
            for (int next = 0; next < queue.Count; next++)
                foreach (var action in group)
                {
                    var from = queue[next];
                    from.Values.CopyTo(walker.Values, 0);
                    for (int steps = 1; (steps == 1 || action.Slides) && walker.Play(action.ToMove(1)); steps++)
                    {
                        if (!seen.Add(string.Join(",", walker.Values))) continue;
                        var first = from.FirstMove ?? action.ToMove(steps);
                        var reached = new Reached { Values = (int[])walker.Values.Clone(), FirstMove = first };
                        if (action.group != Table.None) queue.Add(reached);
                        yield return reached;
                    }
                }
        }

        // Counts the moves to take back, to the last position from which a way is known.
        int WayBack(Game game)
        {
            var walker = Game.Restore(table, game.Save());
            while (walker.Undo().Any())
                if (distances.MovesLeft(walker.Values) != Distances.Unknown) return game.MoveCount - walker.MoveCount;
            return 0;
        }
    }
}
