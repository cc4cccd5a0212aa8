"""Asks the server in TYPESAFE_BASE_URL one fixed request with the official SDK, for a test to compare with Errant's."""

import json

from typesafe_sdk import Choice, Noul, Score, TypeSafeClient


def main() -> None:
    with TypeSafeClient() as client:
        response = client.system_one(
            state="hp 3 of 20; 1 wolf <near> Zoë",
            questions={
                "choice": Choice(instructions="What now?", criteria={"run": "clear for 9 steps", "bite": None, "hide": "in a bush"}),
                "danger": Noul(instructions="In danger?", criteria={"false": "safe", "true": "hurt"}),
                "severity": Score(instructions="How bad?", criteria=["none", "some", "grave"]),
            },
        )
    choice = response.choices["choice"].choice
    print(json.dumps({"choice": choice, "danger": response.nouls["danger"].noul, "severity": response.scores["severity"].score}))


if __name__ == "__main__":
    main()
