"""Checks that the bridge is fair and keeps to the protocol. "go test ./..." runs this, with ERRANT naming the program."""

import copy
import os
import tempfile
import unittest

import numpy as np
from crafter import constants, objects
from episode import Episode
from evaluate import score
from server import play

FRESH = Episode(1)


class Fairness(unittest.TestCase):
    def setUp(self):
        self.episode = copy.deepcopy(FRESH)
        self.world, self.player = self.episode.env._world, self.episode.env._player

    def seen(self):
        self.episode.picture = self.episode.camera.take()
        return self.episode.tick()

    def test_nothing_outside_the_window_reaches_the_hero(self):
        before, (x, y) = self.seen(), self.player.pos
        for cell in [(x + 5, y), (x - 5, y), (x, y + 4), (x, y - 4)]:
            self.world[cell] = "diamond"
            if self.world[cell][1] is None:
                self.world.add(objects.Zombie(self.world, cell, self.player))
        self.assertEqual(self.seen(), before)
        self.world[x + 4, y + 3] = "diamond"
        self.assertEqual(self.seen()["view"]["rows"][6][8], "d")

    def test_what_the_picture_cannot_show_does_not_reach_the_hero(self):
        cow = objects.Cow(self.world, self.player.pos + (1, 0))
        self.world.add(cow)
        before = self.seen()
        cow.health, self.player._hunger, self.player._thirst = 1, 20, 15
        self.assertEqual(self.seen(), before)

    def test_any_act_is_one_step(self):
        acts = [None, {"do": "move", "dir": "east"}, {"do": "gather", "dir": "north"}, {"do": "make", "recipe": "table"}, {"do": "dance"}]
        for steps, act in enumerate(acts, 1):
            self.episode.step(act)
            self.assertEqual(self.episode.env._step, steps)

    def test_the_bridge_does_not_turn_the_hero(self):
        self.world[tuple(self.player.pos + (1, 0))] = "tree"
        self.seen()
        self.episode.step({"do": "gather", "dir": "east"})
        self.assertEqual((self.episode.result["reason"], self.episode.picture.facing), ("out_of_reach", "south"))
        self.episode.step({"do": "move", "dir": "east"})
        self.episode.step({"do": "gather", "dir": "east"})
        self.assertEqual(self.episode.unlocked, ["collect_wood"])

    def test_a_plain_bridge_takes_no_step_of_its_own(self):
        self.episode.plain, self.player.inventory["stone"] = True, 1
        for ground in ("grass", "lava"):
            self.world[tuple(self.player.pos + (1, 0))] = ground
            self.seen()
            self.episode.step({"do": "make", "recipe": "stone", "dir": "east"})
            self.assertEqual((self.episode.result["reason"], self.episode.picture.at), ("out_of_reach", (0, 0)))

    def test_the_score_is_the_published_one(self):
        unlocked = np.zeros((2, len(constants.achievements)), dtype=bool)
        self.assertEqual(score(unlocked), 0)
        unlocked[:, :11] = True
        self.assertAlmostEqual(score(unlocked), 101**0.5 - 1)


@unittest.skipUnless(os.environ.get("ERRANT"), "set ERRANT to the errant program")
class Protocol(unittest.TestCase):
    def test_the_doctor_finds_no_breach(self):
        with tempfile.TemporaryFile("w+") as said:
            status = play(copy.deepcopy(FRESH), 0, [os.environ["ERRANT"], "doctor"], said)
            said.seek(0)
            self.assertEqual(status, 0, said.read())
