using System;
using System.Collections;
using UnityEngine;

namespace PuzzleRooms
{
    /// <summary>Runs one motion at a time. A motion is a function of the share of its time, from 0 to 1.</summary>
    class Glide
    {
        readonly MonoBehaviour owner;
        Coroutine running;
        Action<float> motion;

        public Glide(MonoBehaviour owner)
        {
            this.owner = owner;
        }

        /// <summary>Replaces the motion that is under way. With no seconds it jumps to the end.</summary>
        public void Start(Action<float> next, float seconds, float delay = 0)
        {
            if (running != null) owner.StopCoroutine(running);
            motion = next;
            running = seconds > 0 && owner.isActiveAndEnabled ? owner.StartCoroutine(Run(seconds, delay)) : null;
            if (running == null) motion(1);
        }

        /// <summary>Has a motion that is under way jump to its end.</summary>
        public void Finish()
        {
            if (running != null) Start(motion, 0);
        }

        IEnumerator Run(float seconds, float delay)
        {
            for (float time = -delay; time < seconds; time += Time.deltaTime)
            {
                if (time >= 0) motion(time / seconds);
                yield return null;
            }
            motion(1);
            running = null;
        }
    }
}
