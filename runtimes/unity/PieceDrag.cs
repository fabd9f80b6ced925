// A piece that is being dragged. This file needs no UnityEngine.
using System;
using System.Collections.Generic;
using System.Linq;

namespace PuzzleRooms
{
    /// <summary>
    /// Turns rays into a slide of one piece. A vector is three numbers in the space of the piece's parent, on the
    /// table's axes, where y points out of the board.
    /// </summary>
    public class PieceDrag
    {
        const float RefusedPull = 0.4f; // cells by which a stuck piece must be pulled to count as a blocked move

        readonly Game game;
        readonly TableAction[] slides;
        readonly float[] grip;
        TableAction action; // along which the piece is pulled
        float pulled, travel; // in cells

        /// <summary>Takes hold of the piece that has these slides, at the point `grip`.</summary>
        public PieceDrag(Game game, IEnumerable<TableAction> slides, float[] grip)
        {
            this.game = game;
            this.slides = slides.ToArray();
            this.grip = grip;
        }

        /// <summary>How far from its cell the piece is to be shown. It stops at whatever is in its way.</summary>
        public float[] Offset => action == null ? new float[3] : action.drag.Select(each => each * travel).ToArray();

        /// <summary>The slide to try if the piece is let go now, or null if it has hardly been pulled.</summary>
        public Move? Move
        {
            get
            {
                int cells = (int)Math.Round(travel, MidpointRounding.AwayFromZero);
                if (cells == 0 && pulled > travel + RefusedPull) cells = 1;
                return cells > 0 ? action.ToMove(cells) : (Move?)null;
            }
        }

        /// <summary>Pulls the piece to where a ray meets its board. One that misses it changes nothing.</summary>
        public void Pull(float[] from, float[] direction)
        {
            float distance = (grip[1] - from[1]) / direction[1];
            if (!(distance >= 0) || float.IsInfinity(distance)) return;
            var pull = from.Select((at, axis) => at + distance * direction[axis] - grip[axis]).ToArray();
            action = slides.OrderByDescending(each => Dot(each.drag, pull)).First();
            pulled = Math.Max(0, Dot(action.drag, pull) / Dot(action.drag, action.drag));
            travel = game.IsSolved ? 0 : Math.Min(pulled, game.Reach(action, Math.Ceiling(pulled)));
        }

        static float Dot(float[] one, float[] other) => one.Zip(other, (left, right) => left * right).Sum();
    }
}
