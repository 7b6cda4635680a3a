"""A second, plain game of Euchre for two, three or four, which shares no code with the product.

It plays at random under random house rules, and gives the taps of its game and what they should come to.
"""

import random

NEXT_SUIT = {"C": "S", "S": "C", "H": "D", "D": "H"}
PARTNER = {"N": "S", "S": "N", "E": "W", "W": "E"}
CHOICES = {
    "stick-the-dealer": ("no", "yes"),
    "challenge": ("off", "alone", "with-partner"),
    "lead-left-of-loner": ("no", "yes"),
    "canadian-loner": ("no", "yes"),
    "lone-renege": (2, 4),
    "renege-deducts": ("no", "yes"),
    "redeal-moves-on": ("no", "yes"),
    "referee": ("at-end", "at-once", "never"),
    "lowest": (7, 8, 9),
    "benny": ("off", "joker", "two-of-spades"),
    "no-trump": ("no", "yes"),
    "lone-march": (3, 4, 5),
    "lone-euchred": (2, 3, 4),
    "loner-needs-all": ("no", "yes"),
    "win-by-two": ("no", "yes"),
    "partners-best": ("no", "yes"),
    "go-under": ("no", "yes"),
    "cutthroat-march": (2, 3, 5),
}


def suit(card, trump):
    return trump if card == "B" or card == "J" + NEXT_SUIT.get(trump, "") else card[1]


def strength(card, trump, led):
    if suit(card, trump) == trump:
        order = [rank + trump for rank in "789TQKA"] + ["J" + NEXT_SUIT.get(trump, ""), "J" + trump, "B"]
        return 100 + order.index(card)
    return "789TJQKA".index(card[0]) if card[1] == led else -1


class Reference:
    def __init__(self, seed, players):
        self.rng = rng = random.Random(f"{players} {seed}")
        empty = rng.sample("NESW", 4 - players)
        self.seats = [seat for seat in "NESW" if seat not in empty]
        self.rules = {rule: rng.choice(values) for rule, values in CHOICES.items()}
        self.rules |= rng.choice(({"target": 7}, {"target": "none", "hands": 5}, {"target": 6, "hands": 6}))
        self.score = dict.fromkeys(["NS", "EW"] if players == 4 else self.seats, 0)
        self.dealer, self.hands, self.played, self.met = rng.choice(self.seats), [], 0, set()
        words = [f"{rule}={value}" for rule, value in self.rules.items()]
        self.taps = [f"rules {' '.join(words)} empty={','.join(empty) or 'none'}", f"dealer {self.dealer}"]
        while not self.is_over():
            self.deal()
        best = [side for side in self.score if self.score[side] == max(self.score.values())]
        self.winner = best[0] if len(best) == 1 else None

    def on(self, rule):
        return self.rules[rule] == "yes"

    def side(self, seat):
        return next(side for side in self.score if seat in side)

    def after(self, seat, among):
        """These seats in turn, from the left of this one."""
        start = "NESW".index(seat) + 1
        return [each for each in ("NESW" * 2)[start : start + 4] if each in among]

    def is_over(self):
        first, second = sorted(self.score.values(), reverse=True)[:2]
        reached = self.rules["target"] != "none" and first >= self.rules["target"]
        if reached and first == second:
            self.met.add("level at the target")
        won = reached and first - second >= (2 if self.on("win-by-two") else 1)
        return won or self.played == self.rules.get("hands")

    def deal(self):
        rng, luck, points = self.rng, self.rng.random(), {}
        self.hands.append(hand := {"dealer": self.dealer, "maker": None, "tricks": [], "reneges": []})
        if luck < 0.06:
            ending = "misdeal"
            self.taps.append(ending)
        elif luck < 0.12 and not self.on("stick-the-dealer"):
            ending = "pass-out"
            self.taps.append(ending)
        elif luck < 0.2:
            ending, points = "points", {rng.choice(list(self.score)): rng.choice((1, 2, 4))}
            self.taps.append("points {} {}".format(*next(iter(points.items()))))
        else:
            ending, points = self.play(hand, self.bid(hand))
        self.met.add(ending)
        self.played += ending not in ("misdeal", "pass-out")
        hand["points"] = {side: points.get(side, 0) for side in self.score}
        self.score = {side: had + hand["points"][side] for side, had in self.score.items()}
        if ending != "misdeal" or self.on("redeal-moves-on"):
            self.dealer = self.after(self.dealer, self.seats)[0]

    def bid(self, hand):
        """Gives the cards of those who play."""
        rng, rules, dealer, four = self.rng, self.rules, self.dealer, len(self.seats) == 4
        pack = [rank + each for rank in "789TJQKA"[rules["lowest"] - 7 :] for each in "CDHS"]
        pack += ["B"] * (rules["benny"] != "off")
        rng.shuffle(pack)
        held = {seat: [pack.pop() for _ in range(5)] for seat in self.seats}
        upcard = pack.pop()
        if upcard == "B":
            maker, trump, taken = dealer, rng.choice("CDHS"), True
        else:
            maker, taken = rng.choice(self.seats), rng.random() < 0.5
            others = [each for each in "CDHS" if each != upcard[1]] + ["NT"] * self.on("no-trump")
            trump = upcard[1] if taken else rng.choice(others)
        alone = four and rng.random() < 0.3
        self.taps += [f"upcard {upcard}", f"call {maker} {trump}{' alone' * alone}"]
        if four and self.on("canadian-loner") and taken and maker == PARTNER[dealer]:
            alone = True
            self.met.add("canadian loner")
        hand |= {"maker": maker, "trump": trump, "alone": alone}
        self.taps += [f"show {seat} {' '.join(held[seat])}" for seat in self.seats if rng.random() < 0.2]
        for cards in held.values():
            low = [card for card in cards if card[0] in "789T"][:3]
            if self.on("go-under") and len(low) == 3 and len(pack) >= 3:
                cards[:] = [card for card in cards if card not in low] + [pack.pop() for _ in low]
        if taken:
            held[dealer] = rng.sample([*held[dealer], upcard], 5)
        lone = [maker] * alone
        if alone and rules["challenge"] != "off" and rng.random() < 0.4:
            hand["challenger"] = rng.choice([seat for seat in self.seats if seat not in self.side(maker)])
            self.taps.append(f"challenge {hand['challenger']}")
            self.met.add("challenge")
            lone += [hand["challenger"]] * (rules["challenge"] == "alone")
        for seat in lone:
            gift = held.pop(PARTNER[seat])[: self.on("partners-best")]
            held[seat] = rng.sample(held[seat] + gift, 5)
        return held

    def play(self, hand, held):
        """Gives how the hand ended, and its points."""
        rng, trump, makers = self.rng, hand["trump"], self.side(hand["maker"])
        lone_lead = hand["alone"] and self.on("lead-left-of-loner")
        order = self.after(hand["maker"] if lone_lead else self.dealer, held)
        ending = rng.choice(("played", "played", "played", "claim", "throw-in", "result", "spotted"))
        careless, taken, cheats = ending == "played" and rng.random() < 0.5, 0, []
        if ending == "spotted":
            self.taps.append(f"renege {(guilty := rng.choice(order))}")
            return ending, self.penalty(hand, guilty)
        if ending == "result":
            taken = rng.randint(0, 5)
            self.taps.append(f"result {'march' if taken == 5 else 'made' if taken >= 3 else 'euchred'}")
            return ending, self.worth(hand, taken)
        for number in range(1, 6):
            left = 6 - number
            if ending == "claim" and number > 1 and rng.random() < 0.4:
                self.taps.append(f"claim {(claimer := self.side(order[0]))}")
                return ending, self.worth(hand, taken + left * (claimer == makers))
            settled = all(
                self.worth(hand, taken + more) == self.worth(hand, taken) for more in range(left + 1)
            )
            if ending == "throw-in" and settled:
                self.taps.append("throw-in")
                return ending, self.worth(hand, taken)
            trick = []
            for seat in order:
                follow = [
                    card for card in held[seat] if trick and suit(card, trump) == suit(trick[0][1], trump)
                ]
                card = rng.choice(held[seat] if careless and rng.random() < 0.2 else follow or held[seat])
                if follow and card not in follow:
                    cheats.append({"seat": seat, "trick": number, "card": card})
                held[seat].remove(card)
                trick.append([seat, card])
                self.taps.append(f"played {number} {seat} {card}")
            hand["tricks"].append(trick)
            winner = max(trick, key=lambda play: strength(play[1], trump, suit(trick[0][1], trump)))[0]
            taken += winner in makers
            order = [winner, *self.after(winner, held)[:-1]]
        if cheats and self.rules["referee"] != "never":
            hand["reneges"] = cheats
            self.taps.append(f"hand {len(self.hands)} uphold {cheats[0]['seat']} {cheats[0]['trick']}")
            return "renege", self.penalty(hand, cheats[0]["seat"])
        return "played", self.worth(hand, taken)

    def defenders(self, hand):
        return [side for side in self.score if hand["maker"] not in side]

    def worth(self, hand, taken):
        alone, rules = hand["alone"], self.rules
        if taken == 5:
            march = rules["cutthroat-march"] if len(self.seats) == 3 else 2
            return {self.side(hand["maker"]): rules["lone-march"] if alone else march}
        if taken >= 3 and not (alone and self.on("loner-needs-all")):
            return {self.side(hand["maker"]): 1}
        points = 4 if "challenger" in hand else rules["lone-euchred"] if alone else 2
        return dict.fromkeys(self.defenders(hand), points)

    def penalty(self, hand, guilty):
        cost = self.rules["lone-renege"] if hand["alone"] else 2
        theirs, others = [self.side(hand["maker"])], self.defenders(hand)
        if self.side(guilty) not in theirs:
            theirs, others = others, theirs
        return dict.fromkeys(theirs, -cost) if self.on("renege-deducts") else dict.fromkeys(others, cost)
