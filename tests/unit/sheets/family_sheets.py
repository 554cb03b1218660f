"""Made-up sheets in three languages, model-written and model-labelled.

A slash between spaces ends a line. Each sheet comes with its games: a day, if it has one, and the
totals of Ida, Per and Liv.
"""

# ruff: noqa: E501, DTZ001 (a sheet reads best on one line, and Excel knows no time zones)

from datetime import date, datetime

from tests.support.transfer import workbook

A, B, C = (43, 19, 26), (17, 45, 24), (22, 9, 40)
MAY_3, MAY_17 = "2024-05-03", "2024-05-17"
ROUNDS_A = "14;3;8 / 7;11;2 / 16;1;10 / 6;4;6"
ROUNDS_B = "4;18;9 / 10;12;2 / 3;15;13"
NUMBERED_A = "1;14;3;8 / 2;7;11;2 / 3;16;1;10 / 4;6;4;6"
NUMBERED_B = "1;4;18;9 / 2;10;12;2 / 3;3;15;13"
TURNED_A = "Ida;14;7;16;6 / Per;3;11;1;4 / Liv;8;2;10;6"
TURNED_B = "Ida;4;10;3 / Per;18;12;15 / Liv;9;2;13"
NAMES = "Ida;Per;Liv"


def rows(text):
    return [
        [int(c) if c.isdigit() else c or None for c in line.split(";")]
        for line in text.split(" / ")
    ]


def each(text, before="", after=""):
    return " / ".join(f"{before}{line}{after}" for line in text.split(" / "))


def hands(text, before=""):
    lines = [line.split(";") for line in text.split(" / ")]
    return [
        f"{before}{n};{name};{hand}"
        for n, *of_round in lines
        for name, hand in zip(NAMES.split(";"), of_round, strict=True)
    ]


TAB_A, TAB_B = rows(f"{NAMES} / {ROUNDS_A}"), rows(f"{NAMES} / {ROUNDS_B}")
LOG = rows(f"Dato;{NAMES} / 03.05.2024;43;19;26 / 17.05.2024;17;45;24")

READ = {
    # Sums
    **{
        f"a sum called {word}": (f"Runde;{NAMES} / {NUMBERED_A} / {word};43;19;26", [A])
        for word in (
            "Ergebnis",
            "Sluttresultat",
            "Final",
            "∑",
            "=",
            "Gesamtpunktzahl",
            "",
            "Poeng",
            "TOTAL SCORE",
        )
    },
    "a bare sum after a blank line": (f"{NAMES} / {ROUNDS_A} /  / 43;19;26", [A]),
    "a bare sum of a game stopped early": (f"{NAMES} / 14;3;8 / 7;11;2 / 21;14;10", [(21, 14, 10)]),
    "a bare sum with a token": (f"{NAMES} / 14;3;8 / 0;11;2 / 16;1;10 / 23;4;6 / 43;19;26", [A]),
    "bare sums after every round": (
        f"{NAMES} / 14;3;8 / 7;11;2 / 21;14;10 / 16;1;10 / 37;15;20 / 6;4;6 / 43;19;26",
        [A],
    ),
    "rounds across, numbered with full stops": (
        "Wer;1.;2.;3.;4.;Summe / Ida;14;7;16;6;43 / Per;3;11;1;4;19 / Liv;8;2;10;6;26 / Wer;1.;2.;3.;Summe / Ida;4;10;3;17 / Per;18;12;15;45 / Liv;9;2;13;24",
        [A, B],
    ),
    "results with any word for points": ("Ida 43 Minuspunkte / Per 19 Pkt. / Liv 26 pts", [A]),
    "running totals under unknown words, beside a sum of the line": (
        f"{NAMES};Ida so far;Per so far;Liv so far;Sum / 14;3;8;14;3;8;25 / 29;16;18;43;19;26;88",
        [A],
    ),
    "an unused column of totals": (f"{NAMES};Jo total / 43;19;26;0", [A]),
    "a game that is called a round": (
        "Runde 1 / Ida: 3, 10, 10, 10, 10 / Per: 4, 4, 4, 4, 3 / Liv: 6, 5, 5, 5, 5",
        [A],
    ),
    "a sum on top": (f"Round;{NAMES} / Total;43;19;26 / {NUMBERED_A}", [A]),
    "a sum and places": (f"Runde;{NAMES} / {NUMBERED_A} / Summe;43;19;26 / Platz;3;1;2", [A]),
    "a sum and bare places": (f"{NAMES} / {ROUNDS_A} / 43;19;26 / 3;1;2", [A]),
    "a sum's label in the date column": (
        f"Dato;{NAMES} / 3.5.2024;14;3;8 / ;7;11;2 / ;16;1;10 / ;6;4;6 / Resultat;43;19;26",
        [(MAY_3, *A)],
    ),
    "a sum's label to the right": (f"{NAMES} / {ROUNDS_A} / 43;19;26;Summe", [A]),
    "a sum's label on a line above it": (f"{NAMES} / {ROUNDS_A} / Totalt: / 43;19;26", [A]),
    "a subtotal without round numbers": (
        f";{NAMES} / ;14;3;8 / ;7;11;2 / Delsum;21;14;10 / ;16;1;10 / ;6;4;6 / Sum;43;19;26",
        [A],
    ),
    "a sum of the night under two games": (
        f"Runde;{NAMES} / {NUMBERED_A} / Sum;43;19;26 / {NUMBERED_B} / Sum;17;45;24 / Totalt;60;64;50",
        [A, B],
    ),
    "a zero that the sum shows to be plain": (
        f"{NAMES} / 14;3;8 / 7;11;2 / 16;0;10 / 6;5;6 / 43;19;26",
        [A],
    ),
    "an empty cell that the sum proves": (
        f"Round;{NAMES} / 1;14;3;8 / 2;7;12;2 / 3;16;;10 / 4;6;4;6 / Total;43;19;26",
        [A],
    ),
    "a dash that returned a token": (
        f"Runde;{NAMES} / 1;14;3;8 / 2;7;22;2 / 3;16;–;10 / 4;6;4;6 / Summe;43;19;26",
        [A],
    ),
    "a template with empty rounds": (
        f"Runde;{NAMES} / {NUMBERED_A} / 5;;; / 6;;; / 7 / Summe;43;19;26",
        [A],
    ),
    "a template of zeros without numbers": (f"{NAMES} / {ROUNDS_A} / 0;0;0 / 0;0;0", [A]),
    "a template of running totals": (
        f"Runde;{NAMES} / 0;0;0;0 / 1;14;3;8 / 2;21;14;10 / 3;37;15;20 / 4;43;19;26 / 5;43;19;26 / 6;43;19;26",
        [A],
    ),
    "a template with a game unplayed": (
        f"Runde;{NAMES} / {NUMBERED_A} /  / Runde;{NAMES} / 1;0;0;0 / 2;0;0;0 / Sum;0;0;0",
        [A],
    ),
    # Corners and labels
    **{
        f"{corner} in the corner": (f"{corner};{NAMES} / {NUMBERED_A}", [A])
        for corner in (
            "Spieler",
            "Name",
            "L.A.M.A.",
            "Hytta",
            "Leg",
            "Rd.",
            "Nr.",
            "Spiel",
            "Punkte",
            "Runde \\ Spiller",
            "2024",
            "Runden",
        )
    },
    "a written date in the corner": (f"3. Mai 2024;{NAMES} / {NUMBERED_A}", [(MAY_3, *A)]),
    "a title with a date in the corner": (f"Lama 3.5.2024;{NAMES} / {NUMBERED_A}", [(MAY_3, *A)]),
    "no corner": (f"{NAMES} / {NUMBERED_A}", [A]),
    "rounds with a dot": (
        f";{NAMES} / 1. Runde;14;3;8 / 2. Runde;7;11;2 / 3. Runde;16;1;10 / 4. Runde;6;4;6",
        [A],
    ),
    "rounds in words": (
        f"Navn;{NAMES} / Første;14;3;8 / Andre;7;11;2 / Tredje;16;1;10 / Fjerde;6;4;6",
        [A],
    ),
    "rounds in Roman numerals": (f";{NAMES} / I;14;3;8 / II;7;11;2 / III;16;1;10 / IV;6;4;6", [A]),
    "rounds called games": (
        f";{NAMES} / Spiel 1;14;3;8 / Spiel 2;7;11;2 / Spiel 3;16;1;10 / Spiel 4;6;4;6 / Summe;43;19;26",
        [A],
    ),
    "games called rounds": (f"Runde;{NAMES} / 1;43;19;26 / 2;17;45;24 / 3;22;9;40", [A, B, C]),
    "the dealer first": (f"Geber;{NAMES} / Ida;14;3;8 / Per;7;11;2 / Liv;16;1;10 / Ida;6;4;6", [A]),
    "who went out, last": (
        f"Round;{NAMES};First to fold / 1;14;3;8;Per / 2;7;11;2;Liv / 3;16;1;10;Per / 4;6;4;6;Per",
        [A],
    ),
    "units in the names": (f"Round;Ida (points);Per (points);Liv (points) / {NUMBERED_A}", [A]),
    "a table set in from the edge": (
        f" / ;;Lamakveld /  / {each(f'{NAMES} / {ROUNDS_A}', ';;')}",
        [A],
    ),
    "minus points with a token": (
        f"{NAMES} / -14;-3;-8 / +10;-11;-2 / -16;-1;-10 / -23;-4;-6",
        [A],
    ),
    "minus points with a plain sum": (
        f"Runde;{NAMES} / 1;−14;−3;−8 / 2;−7;−11;−2 / 3;−16;−1;−10 / 4;−6;−4;−6 / Sum;43;19;26",
        [A],
    ),
    "minus points as results": (
        f"Datum;{NAMES} / 03.05.2024;-43;-19;-26 / 03.05.2024;-17;-45;-24",
        [(MAY_3, *A), (MAY_3, *B)],
    ),
    "minus running totals": (f"{NAMES} / -14;-3;-8 / -21;-14;-10 / -37;-15;-20 / -43;-19;-26", [A]),
    # Points beside totals
    "a sum beside each player": (
        "Runde;Ida;Sum;Per;Sum;Liv;Sum / 1;14;14;3;3;8;8 / 2;7;21;11;14;2;10 / 3;16;37;0;14;10;20 / 4;6;43;5;19;6;26",
        [A],
    ),
    "a header of two rows": (
        ";Ida;;Per;;Liv; / Runde;Punkte;Gesamt;Punkte;Gesamt;Punkte;Gesamt / 1;14;14;3;3;8;8 / 2;7;21;11;14;2;10 / 3;16;37;1;15;10;20 / 4;6;43;4;19;6;26",
        [A],
    ),
    "a date in the corner of a header of two rows": (
        "3.5.24;Ida;;Per;;Liv / Runde;Poeng;Sum;Poeng;Sum;Poeng;Sum / 1;14;14;3;3;8;8 / 2;29;43;16;19;18;26",
        [(MAY_3, *A)],
    ),
    "totals under the names again": (
        f"Round;{NAMES};;{NAMES} / 1;14;3;8;;14;3;8 / 2;7;11;2;;21;14;10 / 3;16;1;10;;37;15;20 / 4;6;4;6;;43;19;26",
        [A],
    ),
    "totals under no heading": (
        "Ida;;Per;;Liv; / 14;14;3;3;8;8 / 7;21;11;14;2;10 / 16;37;1;15;10;20 / 6;43;4;19;6;26",
        [A],
    ),
    "a sum of each row": (
        f"Runde;{NAMES};Summe / 1;14;3;8;25 / 2;7;11;2;20 / 3;16;1;10;27 / 4;6;4;6;16",
        [A],
    ),
    # Several games
    "games below, with bare sums": (
        f"{NAMES} / {ROUNDS_A} / 43;19;26 /  / {ROUNDS_B} / 17;45;24",
        [A, B],
    ),
    "games below, with a stray blank line": (
        f"{NAMES} / 14;3;8 /  / 7;11;2 / 16;1;10 / 6;4;6 /  / {ROUNDS_B}",
        [A, B],
    ),
    "games below, with no gap": (f"{NAMES} / {ROUNDS_A} / {ROUNDS_B}", [A, B]),
    "games below, with sums and no gap": (
        f"{NAMES} / {ROUNDS_A} / 43;19;26 / {ROUNDS_B} / 17;45;24",
        [A, B],
    ),
    "games below, in running totals": (
        f"{NAMES} / 14;3;8 / 21;14;10 / 37;15;20 / 43;19;26 /  / 4;18;9 / 14;30;11 / 17;45;24",
        [A, B],
    ),
    "running totals with no gap": (
        f"{NAMES} / 14;3;8 / 21;14;10 / 37;15;20 / 43;19;26 / 4;18;9 / 14;30;11 / 17;45;24",
        [A, B],
    ),
    "games below, parted by a word": (f"{NAMES} / {ROUNDS_A} / Revanche! / {ROUNDS_B}", [A, B]),
    "games below, ruled off": (f"{NAMES} / {ROUNDS_A} / ------ / {ROUNDS_B}", [A, B]),
    "games below, parted by dates": (
        f"{NAMES} / 03.05.2024 / {ROUNDS_A} / 17.05.2024 / {ROUNDS_B}",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "a stopped game, then a whole one": (
        f"{NAMES} / 14;3;8 / 7;21;2 /  / {ROUNDS_B}",
        [(21, 24, 10), B],
    ),
    "a whole game, then a stopped one": (
        f"{NAMES} / {ROUNDS_A} /  / 4;18;9 / 10;12;2",
        [A, (14, 30, 11)],
    ),
    "games beside, with rounds and titles": (
        f"3.5.2024;;;;;17.5.2024 / Runde;{NAMES};;Runde;{NAMES} / 1;14;3;8;;1;4;18;9 / 2;7;11;2;;2;10;12;2 / 3;16;1;10;;3;3;15;13 / 4;6;4;6;;Sum;17;45;24 / Sum;43;19;26",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "games beside, the shorter first": (
        f"{NAMES};;Liv;Per;Ida / 4;18;9;;8;3;14 / 10;12;2;;2;11;7 / 3;15;13;;10;1;16 / ;;;;6;4;6",
        [B, A],
    ),
    "wins beside the results": (
        f"Dato;{NAMES};;Navn;Seire / 3.5.24;43;19;26;;Ida;1 / 17.5.24;17;45;24;;Per;1 / ;;;;;Liv;0",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "wins below the results": (
        f"Date;{NAMES} / 2024-05-03;43;19;26 / 2024-05-17;17;45;24 /  / Name;Trophies / Ida;1 / Per;1 / Liv;2",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "a game past midnight": (
        f"Datum;Runde;{NAMES} / 3.5.24;1;14;3;8 / 3.5.24;2;7;11;2 / 4.5.24;3;16;1;10 / 4.5.24;4;6;4;6",
        [(MAY_3, *A)],
    ),
    # Results
    **{
        f"results beside {heading}": (
            f"Date;{NAMES};{heading} / 2024-05-03;43;19;26;5 / 2024-05-03;17;45;24;7",
            [(MAY_3, *A), (MAY_3, *B)],
        )
        for heading in (
            "Runden",
            "Antall runder",
            "Dauer (Min.)",
            "Tid",
            "Rounds played",
            "No. of rounds",
            "Spilletid",
            "Players",
            "Snitt",
            "Winning score",
            "Minutter brukt",
            "Spielminuten",
        )
    },
    "results with a number, a place and a winner": (
        f"Nr;Dato;Sted;{NAMES};Vinner / 17;3.5.24;Hytta;43;19;26;Per / 18;;;17;45;24;Ida",
        [(MAY_3, *A), (MAY_3, *B)],
    ),
    "results beside a column that beats the winners": (
        f"Dato;{NAMES};Kaker;Vinner / 3.5.24;43;19;26;4;Per / 17.5.24;17;45;24;6;Ida",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "results with a weekday": (
        f"Dag;Dato;{NAMES} / fredag;3.5.24;43;19;26 / fredag;17.5.24;17;45;24",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "results by occasion": (f"Anlass;{NAMES} / Ostern;43;19;26 / Pfingsten;17;45;24", [A, B]),
    "results with a bare sum": (f"{NAMES} / 43;19;26 / 17;45;24 / 60;64;50", [A, B]),
    "results with a sum and averages": (
        f"Dato;{NAMES} / 3.5.24;43;19;26 / 17.5.24;17;45;24 / Sum;60;64;50 / Snitt;30;32;25 / Seire;1;1;0",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "results with bare wins below": (
        f"{NAMES} / 43;19;26 / 17;45;24 / 22;9;40 /  / 1;2;0",
        [A, B, C],
    ),
    "results with one stopped early": (
        f"Date;{NAMES} / 2024-05-03;43;19;26 / 2024-05-03;12;35;20 / 2024-05-17;22;9;40",
        [(MAY_3, *A), (MAY_3, 12, 35, 20), (MAY_17, *C)],
    ),
    "results with a star for the winner": (f"{NAMES} / 43;19*;26 / 17*;45;24", [A, B]),
    "results with a guest": (
        f"Dato;{NAMES};Jo / 3.5.24;43;19;26;- / 3.5.24;17;45;24;",
        [(MAY_3, *A), (MAY_3, *B)],
    ),
    "results of nights to come": (
        f"Dato;{NAMES} / 3.5.24;43;19;26 / 17.5.24;;; / 31.5.24;0;0;0",
        [(MAY_3, *A)],
    ),
    "results with the date last": (
        f"{NAMES};Wann gespielt? / 43;19;26;03.05.2024 / 17;45;24;17.05.2024",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "results among other games": (
        f"Datum;Spiel;{NAMES} / 3.5.24;Lama;43;19;26 / ;Heckmeck;12;41;9 / ;L.A.M.A.;17;45;24 / 17.5.24;Llamaland;44;50;38",
        [(MAY_3, *A), (MAY_3, *B)],
    ),
    "other games under an odd heading": (
        f"Dato;Hva;{NAMES} / 3.5.24;Kortstokk;51;40;62 / 3.5.24;LAMA;43;19;26 / 17.5.24;Ligretto;48;12;33",
        [(MAY_3, *A)],
    ),
    "other games without dates": (
        f";{NAMES} / Lama;43;19;26 / Qwixx;61;48;55 / Lama;17;45;24",
        [A, B],
    ),
    "another game below": (f"Lama / {NAMES} / {ROUNDS_A} /  / Skyjo / {NAMES} / {ROUNDS_B}", [A]),
    "days without a year": (
        f"Spieleabende 2024 / Datum;{NAMES} / 03.05.;43;19;26 / 17.05.;17;45;24",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "days without a year, in English": (
        f"Llama 2024 / Date;{NAMES} / May 3;43;19;26 / 17-May;17;45;24",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "a year on the first day only": (
        f"Dato;{NAMES} / 3/5/2024;43;19;26 / 17/5;17;45;24",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "a day without a year in the corner": (
        f"Lama 2024 / 3. mai;{NAMES} / {NUMBERED_A}",
        [(MAY_3, *A)],
    ),
    # Turned
    **{
        f"turned, under {top}": (f"{top} / {TURNED_A}", [A])
        for top in (
            ";1;2;3;4",
            "Runde;1;2;3;4",
            "LAMA;R1;R2;R3;R4",
            "Wer;1. Runde;2. Runde;3. Runde;4. Runde",
            "Hytta;1;2;3;4",
            "Lamakveld",
            "Name;Mon;Tue;Wed;Thu",
            "Name;Punkte",
            ";Hand 1;Hand 2;Hand 3;Hand 4;Hand 5",
        )
    },
    "turned, with bare sums": ("Ida;14;7;16;6;43 / Per;3;11;1;4;19 / Liv;8;2;10;6;26", [A]),
    "turned, with a result and a place": (
        "Name;1;2;3;4;Ergebnis;Platz / Ida;14;7;16;6;43;3 / Per;3;11;1;4;19;1 / Liv;8;2;10;6;26;2",
        [A],
    ),
    "turned, with a plain zero under an odd sum": (
        "Name;1;2;3;4;Ergebnis / Ida;14;7;16;6;43 / Per;3;12;0;4;19 / Liv;8;2;10;6;26",
        [A],
    ),
    "turned, with the place and sum first": (
        "Plass;Navn;Sum;R1;R2;R3;R4 / 1;Per;19;3;11;1;4 / 2;Liv;26;8;2;10;6 / 3;Ida;43;14;7;16;6",
        [A],
    ),
    "turned, with numbered players": (
        "Nr;Name;1;2;3;4 / 1;Ida;14;7;16;6 / 2;Per;3;11;1;4 / 3;Liv;8;2;10;6",
        [A],
    ),
    "turned, two games": (f"Spill 1;1;2;3;4 / {TURNED_A} /  / Spill 2;1;2;3 / {TURNED_B}", [A, B]),
    "turned, two games without headers": (f"{TURNED_A} /  / {TURNED_B}", [A, B]),
    "turned, with a date on top": (f"03.05.2024;1;2;3;4 / {TURNED_A}", [(MAY_3, *A)]),
    "turned results under words, with their sum": (
        "Name;Erste;Zweite;Total / Ida;43;17;60 / Per;19;45;64 / Liv;26;24;50",
        [A, B],
    ),
    "a remark about a player between two tables": (
        f"Lama 3.5.24 / {NAMES} / {ROUNDS_A} / Per vant igjen / {NAMES} / {ROUNDS_B}",
        [(MAY_3, *A), (MAY_3, *B)],
    ),
    "turned results": (
        ";Game 1;Game 2;Game 3;Total / Ida;43;17;22;82 / Per;19;45;9;73 / Liv;26;24;40;90",
        [A, B, C],
    ),
    "turned results, two on one day": (
        "Spieler;03.05.2024;03.05.2024;17.05.2024;Siege / Ida;43;17;22;1 / Per;19;45;9;2 / Liv;26;24;40;0",
        [(MAY_3, *A), (MAY_3, *B), (MAY_17, *C)],
    ),
    "turned results with a row of dates": (
        "Spill;1;2 / Dato;3.5.24;17.5.24 / Ida;43;17 / Per;19;45 / Liv;26;24 / Minutter;20;25 / Vinner;Per;Ida",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "turned results of several games": (
        "Game;LAMA;Azul;LAMA / Ida;43;61;17 / Per;19;48;45 / Liv;26;55;24",
        [A, B],
    ),
    # Long
    "long hands of two games": (
        " / ".join(
            ["Spiel;Runde;Name;Minuspunkte", *hands(NUMBERED_A, "1;"), *hands(NUMBERED_B, "2;")]
        ),
        [A, B],
    ),
    "long hands whose rounds start again": (
        " / ".join(["Runde;Spiller;Poeng", *hands(NUMBERED_A), *hands(NUMBERED_B)]),
        [A, B],
    ),
    "long hands by player": (
        " / ".join(["Round;Who;Score", *sorted(hands(NUMBERED_A), key=lambda h: h.split(";")[1])]),
        [A],
    ),
    "long hands under odd headings": (
        " / ".join(["Stikk;Familiemedlem;Straff", *hands(NUMBERED_A)]),
        [A],
    ),
    "long hands without a header": (" / ".join(hands(NUMBERED_A, "2024-05-03;")), [(MAY_3, *A)]),
    "long results, two on one day": (
        "Dato;Navn;Poeng;Plass / 3.5.24;Per;19;1 / ;Liv;26;2 / ;Ida;43;3 / ;Ida;17;1 / ;Liv;24;2 / ;Per;45;3",
        [(MAY_3, *A), (MAY_3, *B)],
    ),
    "long results among other games": (
        "Date;Game;Player;Score;Won / 2024-05-03;Llama;Ida;43;0 / 2024-05-03;Llama;Per;19;1 / 2024-05-03;Llama;Liv;26;0 / 2024-05-03;Azul;Ida;60;1 / 2024-05-03;Azul;Per;44;0",
        [(MAY_3, *A)],
    ),
    "long results, each sent in at its own time": (
        "Timestamp;Name;Score / 3.5.2024 21:20;Ida;43 / 3.5.2024 21:21;Per;19 / 3.5.2024 21:23;Liv;26",
        [(MAY_3, *A)],
    ),
    "long results with figures after the total": (
        "player;total_points;times_out;elo / Ida;43;0;990 / Per;19;1;998 / Liv;26;0;970",
        [A],
    ),
    "an index in front of the rounds": (
        f";round;{NAMES} / 0;1;14;3;8 / 1;2;7;11;2 / 2;3;16;1;10 / 3;4;6;4;6",
        [A],
    ),
    "long results by player": (
        "Name;Datum;Ergebnis / Ida;3.5.24;43 / Ida;17.5.24;17 / Liv;3.5.24;26 / Liv;17.5.24;24 / Per;3.5.24;19 / Per;17.5.24;45",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "one result, as a list": ("Navn;Poeng / Ida;43 / Per;19 / Liv;26", [A]),
    "one result, ranked": ("Platz;Name;Punkte / 1;Per;19 / 2;Liv;26 / 3;Ida;43", [A]),
    "results in a message": (
        "Lama 3.5.2024 / Ida: 43 / Per: 19 / Liv: 26 /  / Lama 17.5.2024 / Ida: 17 / Per: 45 / Liv: 24",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "results in a note": ("Ida 43 / Per 19 / Liv 26", [A]),
    # Mixed
    **{
        f"pairs that begin with {word}": (
            f"winner;{word};second;second_pts;third;third_pts / Per;19;Liv;26;Ida;43",
            [A],
        )
        for word in ("winner_pts", "winner_total")
    },
    "results after an equals sign": ("Ida = 43 / Per = 19 / Liv = 26", [A]),
    "long results beside a rating": (
        "Name;Points;Elo / Ida;43;1488 / Per;19;1512 / Liv;26;1500",
        [A],
    ),
    "long hands beside the totals before and after": (
        "round;player;delta;before;after / 1;Ida;14;0;14 / 1;Per;3;0;3 / 1;Liv;8;0;8 / 2;Ida;29;14;43 / 2;Per;16;3;19 / 2;Liv;18;8;26",
        [A],
    ),
    "long results under an odd heading, beside the totals of the season": (
        "Dato;Navn;Straff;Totalt / 3.5.24;Ida;43;43 / 3.5.24;Per;19;19 / 3.5.24;Liv;26;26 / 17.5.24;Ida;17;60 / 17.5.24;Per;45;64 / 17.5.24;Liv;24;50",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "a place and a result that count 1, 2": (
        "Date;Name;Rank;Total / 3.5.24;Per;1;2 / 3.5.24;Liv;2;26 / 3.5.24;Ida;3;43",
        [(MAY_3, 43, 2, 26)],
    ),
    "a night that was called off": (
        f"Date;{NAMES};Remark / 3.5.24;43;19;26 / 10.5.24;;;;cancelled / 17.5.24;17;45;24",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "rounds with a dot under no heading": (f";{NAMES} / 1.;14;3;8 / 2.;29;16;18", [A]),
    "typed rounds with the number first": (
        "Ida Per Liv / 1. Runde: 14 3 8 / 2. Runde: 29 16 18",
        [A],
    ),
    "numbered nights beside their dates": (
        f"Kveld;Dato;{NAMES} / 1;3.5.24;43;19;26",
        [(MAY_3, *A)],
    ),
    "a date after the names": (f"{NAMES};;3. Mai 2024 / {ROUNDS_A}", [(MAY_3, *A)]),
    "a word in the sum of somebody who sat out": (
        f"Round;{NAMES};Jo / {NUMBERED_A} / Sum;43;19;26;DNP",
        [A],
    ),
    "a date in a comment": (
        f"Date;{NAMES};Comment / 3.5.24;43;19;26 / 17.5.24;17;45;24;moved from 16.5.2024",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "a form that was sent the day after": (
        f"Timestamp;Played on;{NAMES} / 4.5.2024 kl. 09.10;3.5.2024;43;19;26",
        [(MAY_3, *A)],
    ),
    "our game under several names": (
        f"Game;{NAMES} / Lama;43;19;26 / Lama (rematch);17;45;24",
        [A, B],
    ),
    "our game in a comment": (
        f"Date;{NAMES};Remarks / 3.5.24;43;19;26;Lama! / 17.5.24;17;45;24;close one",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "a title with brackets": (
        f"Lama 3.5.24 / {NAMES} / {ROUNDS_A} / Lama (Oslo) 17.5.24 / {NAMES} / {ROUNDS_B}",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "a place that sounds like a sum": (
        f"Date;Place;{NAMES} / 3.5.24;Home;43;19;26 / 17.5.24;Ice cream stand;17;45;24",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "a dated result that equals the sum of two others": (
        f"Date;{NAMES} / 3.5.24;43;19;26 / 3.5.24;17;45;24 / 17.5.24;60;64;50",
        [(MAY_3, *A), (MAY_3, *B), (MAY_17, 60, 64, 50)],
    ),
    "a note with a comma between the results": (
        "Dato,Sted,Ida,Per,Liv / 3.5.24,Hytta,43,19,26 / Pizza, cola / 17.5.24,Hytta,17,45,24",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "a note between two players' lines": (
        "Ida: 14, 29 / Per: 3, 16 / what a night / Liv: 8, 18",
        [A],
    ),
    "long hands with a stray blank line": (
        "Runde;Navn;Poeng / 1;Ida;14 / 1;Per;3 /  / 1;Liv;8 / 2;Ida;29 / 2;Per;16 / 2;Liv;18",
        [A],
    ),
    "long results with a stray blank line": (
        "Navn;Poeng / Ida;43 / Per;19 /  / Liv;26 / Ida;17 / Per;45 / Liv;24",
        [A, B],
    ),
    "results beside a length with its unit": (
        f"Dato;{NAMES};Holdt på / 3.5.24;43;19;26;25 min",
        [(MAY_3, *A)],
    ),
    "totals under an unknown word": (
        "Runde;Ida;Per;Liv;Ida ges.;Per ges.;Liv ges. / 1;14;3;8;14;3;8 / 2;7;11;2;21;14;10 / 3;16;1;10;37;15;20 / 4;6;4;6;43;19;26",
        [A],
    ),
    "each name twice": (
        "Runde;Ida;Ida;Per;Per;Liv;Liv / 1;14;14;3;3;8;8 / 2;7;21;11;14;2;10 / 3;16;37;1;15;10;20 / 4;6;43;4;19;6;26",
        [A],
    ),
    "a winner and a time below": (f"{NAMES} / {ROUNDS_A} /  / Vinner:;Per / Tid:;25", [A]),
    "figures under the sum": (
        f";{NAMES} / {each(ROUNDS_A, ';')} / Sum;43;19;26 / Ganger ute;0;1;2 / Dårligst;16;11;10",
        [A],
    ),
    "places under the sum of a stopped game": (
        f";{NAMES} / ;14;3;8 / ;7;11;2 / Sum;21;14;10 / Rekkefølge;3;2;1",
        [(21, 14, 10)],
    ),
    "rounds numbered on past a sum": (
        f"Runde;{NAMES} / {NUMBERED_A} / Sum;43;19;26 / 5;4;18;9 / 6;10;12;2 / 7;3;15;13 / Sum;17;45;24",
        [A, B],
    ),
    "a tab with a league table": (
        workbook(Spill=LOG, Tabell=rows("Plass;Navn;Poeng / 1;Liv;45 / 2;Ida;38 / 3;Per;31")),
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "a tab of points by player": (
        workbook(Spill=LOG, Ark2=rows("Navn;Antall spill;Poeng / Ida;2;60 / Per;2;64 / Liv;3;70")),
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "a bare total under each numbered round": (
        f"Runde;{NAMES} / 1;14;3;8 / ;14;3;8 / 2;7;11;2 / ;21;14;10 / 3;22;5;16 / ;43;19;26",
        [A],
    ),
    "a Markdown table with a bold sum": (
        "| Runde | Ida | Per | Liv | / |---|---|---|---| / "
        + each(NUMBERED_A.replace(";", " | "), "| ", " |")
        + " / | **Sum** | **43** | **19** | **26** |",
        [A],
    ),
    "a line each, added up": ("Ida: 14+7+16+6 = 43 / Per: 3+11+1+4 = 19 / Liv: 8+2+10+6 = 26", [A]),
    "four games in a square": (
        f"{NAMES};;{NAMES} / 14;3;8;;4;18;9 / 7;11;2;;10;12;2 / 16;1;10;;3;15;13 / 6;4;6 /  / {NAMES};;{NAMES} / 4;18;9;;14;3;8 / 10;12;2;;7;11;2 / 3;15;13;;16;1;10 / ;;;;6;4;6",
        [A, B, B, A],
    ),
    "turned, two games in a row": (
        "Navn;1;2;3;4;Sum;1;2;3;Sum / Ida;14;7;16;6;43;4;10;3;17 / Per;3;11;1;4;19;18;12;15;45 / Liv;8;2;10;6;26;9;2;13;24",
        [A, B],
    ),
    "long results with game ids": (
        "Game ID;Date;Player;Final score;Rank / 101;2024-05-03;Ida;43;3 / 101;2024-05-03;Per;19;1 / 101;2024-05-03;Liv;26;2 / 102;2024-05-03;Ida;17;1 / 102;2024-05-03;Per;45;3 / 102;2024-05-03;Liv;24;2",
        [(MAY_3, *A), (MAY_3, *B)],
    ),
    "long hands with ids": (
        "id;game;round;player;points / 1;1;1;Ida;14 / 2;1;1;Per;3 / 3;1;1;Liv;8 / 4;1;2;Ida;29 / 5;1;2;Per;16 / 6;1;2;Liv;18",
        [A],
    ),
    "games under their numbers": (
        f"Spiel 1;{NAMES} / {NUMBERED_A} / Spiel 2;{NAMES} / {NUMBERED_B}",
        [A, B],
    ),
    "details above the table": (
        f"Spiel;L.A.M.A. / Datum;03.05.2024 / Ort;Küche / Spieler;3 /  / Runde;{NAMES} / {NUMBERED_A}",
        [(MAY_3, *A)],
    ),
    "results, newest first": (
        f"Nr;Dato;{NAMES} / 3;17.5.24;22;9;40 / 2;3.5.24;17;45;24 / 1;3.5.24;43;19;26",
        [(MAY_17, *C), (MAY_3, *B), (MAY_3, *A)],
    ),
    "results with the names beside the scores": (
        "3.5.2024: Ida 43, Per 19, Liv 26 / 17.5.2024: Ida 17, Per 45, Liv 24",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "a form with pairs of names and scores": (
        "Spiller 1;Poeng 1;Spiller 2;Poeng 2;Spiller 3;Poeng 3 / Ida;43;Per;19;Liv;26",
        [A],
    ),
    "totals in brackets": (f"{NAMES} / 14;3;8 / 29 (43);16 (19);18 (26)", [A]),
    "points in brackets": (f"{NAMES} / 14;3;8 / 43 (+29);19 (+16);26 (+18)", [A]),
    "a hand and a total for each, beside the dealer": (
        "dealer;Ida_hand;Ida_total;Per_hand;Per_total;Liv_hand;Liv_total / ida;14;14;3;3;8;8 / per;29;43;16;19;18;26",
        [A],
    ),
    "names in the order of their places": (
        "1st;2nd;3rd;1st score;2nd score;3rd score / Per;Liv;Ida;19;26;43 / Ida;Liv;Per;17;24;45",
        [A, B],
    ),
    "a place beside each score": (
        "Ida;Ida place;Per;Per place;Liv;Liv place / 43;3;19;1;26;2",
        [A],
    ),
    "a pad with seats that nobody took": (
        f"Runde;{NAMES};Spieler 4 / {NUMBERED_A} / Gesamt;43;19;26;0",
        [A],
    ),
    "turned, with dates under the games": (
        ";Spill 1;Spill 2;Sum / ;3.5.2024;17.5.2024 / Ida;43;17;60 / Per;19;45;64 / Liv;26;24;50",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "turned, with each date over its first game": (
        ";3.5.2024;17.5.2024 / Navn;Spill 1;Spill 2;Spill 3 / Ida;43;17;22 / Per;19;45;9 / Liv;26;24;40",
        [(MAY_3, *A), (MAY_17, *B), (MAY_17, *C)],
    ),
    "a form with the unit before the names": (
        "Timestamp;Points [Ida];Points [Per];Points [Liv] / 3.5.2024 20:15;43;19;26",
        [(MAY_3, *A)],
    ),
    "a ranked list under a title": ("Lama Endstand / 1. Per 19 / 2. Liv 26 / 3. Ida 43", [A]),
    "a line each, added up under a title with a comma": (
        "Lama, Hytta 3.5.2024 / Ida: 14 + 9 + 20 / Per: 3 + 26 - 10 / Liv: 8 + 9 + 9",
        [(MAY_3, *A)],
    ),
    "labels with colons": ("Players: Ida, Per, Liv / Round 1: 14, 3, 8 / Round 2: 29, 16, 18", [A]),
    "a result that is called the total": (f";{NAMES} / Final score;43;19;26", [A]),
    "results with a total in the date column": (
        f"Lama 2024 / Nr;Dato;{NAMES} / 1;3.5;43;19;26 / 2;17.5;17;45;24 / ;Totalt;60;64;50",
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "a form with the names first and then the scores": (
        "Player 1;Player 2;Player 3;Score 1;Score 2;Score 3 / Ida;Per;Liv;43;19;26 / Liv;Ida;Per;24;17;45",
        [A, B],
    ),
    "a sentence with a number": ("Ida 43, Per 19, Liv 26 / Thanks for 2 good games", [A]),
    "a remark with a number": ("Ida: 14, 29 / Per: 3, 16 / Liv: 8, 18 / Per won with 19", [A]),
    "results between dashes": ("Spill 1: Ida 43p – Per 19p – Liv 26p", [A]),
    "typed rounds with a bracket": ("Ida, Per, Liv / 1) 14, 3, 8 / 2) 29, 16, 18", [A]),
    "typed rounds with a dot and no corner": ("Ida Per Liv / 1. 14 3 8 / 2. 29 16 18", [A]),
    "few cards beside long hands": (
        f"{NAMES} / 4,6,L;1;2 / 1,2,4,6,L;2,6,L;3,5,6,L",
        [A],
    ),
    "long results with a sum of each game": (
        "Game;Name;Score;Mins / 1;Ida;43;20 / 1;Per;19;20 / 1;Liv;26;20 / ;Sum;88 / 2;Ida;17;25 / 2;Per;45;25 / 2;Liv;24;25",
        [A, B],
    ),
    "long results beside a league table": (
        "Date;Name;Score;;League;Won / 3.5.24;Ida;43;;Ida;4 / 3.5.24;Per;19;;Per;6 / 3.5.24;Liv;26;;Liv;5",
        [(MAY_3, *A)],
    ),
    # Workbooks
    "tabs named by day": (
        workbook(**{"3. mai 2024": TAB_A, "2024-05-17": TAB_B}),
        [(MAY_3, *A), (MAY_17, *B)],
    ),
    "a lone tab named by day": (workbook(**{"Lama 03.05.24": TAB_A}), [(MAY_3, *A)]),
    "a date above the names": (
        workbook(Ark1=[["Dato:", date(2024, 5, 3)], [], *TAB_A]),
        [(MAY_3, *A)],
    ),
    "a tab named by year": (
        workbook(**{"2024": rows(f"Dato;{NAMES} / 3.mai;43;19;26")}),
        [(MAY_3, *A)],
    ),
    "a date and a time": (
        workbook(Log=[["When", *NAMES.split(";")], [datetime(2024, 5, 3, 20, 5), *A]]),
        [(MAY_3, *A)],
    ),
    "a tab that repeats one result and adds another": (
        workbook(Alle=rows(f"Spill;{NAMES} / 1;43;19;26 / 2;17;45;24"), En=TAB_A),
        [B, A],
    ),
    "a tab of another game": (workbook(Lama=TAB_A, Wizard=TAB_B), [A]),
    "a tab that repeats the results": (
        workbook(Oversikt=rows(f"Spill;{NAMES} / 1;43;19;26 / 2;17;45;24"), En=TAB_A, To=TAB_B),
        [A, B],
    ),
    **{
        f"a tab of {name}": (workbook(Spill=LOG, Ark2=rows(table)), [(MAY_3, *A), (MAY_17, *B)])
        for name, table in {
            "totals": "Navn;Poeng totalt / Ida;60 / Per;64 / Liv;50",
            "figures": "Name;Spiele;Siege;Punkte / Ida;2;1;60 / Per;2;1;64 / Liv;2;0;50",
            "averages": "Player;Avg. points / Ida;30 / Per;42 / Liv;25",
            "wins across": f";{NAMES} / Siege;1;1;0 / Spiele;2;2;2",
            "bare wins": f"{NAMES} / 3;2;4",
            "wins by month": f"Month;{NAMES} / April;3;2;4 / May;1;2;5",
            "ages": "Name;Alter / Ida;43 / Per;12 / Liv;9",
            "debts": "Hvem;Skylder / Ida;50 / Per;20 / Liv;35",
        }.items()
    },
}

# None of these goes in unasked, and each is told why.
NOT_PROVED = {
    "a player whose cells are all errors": (f"Dato;{NAMES} / 3.5.24;43;19;#REF!", "#REF!"),
    "a column that would win every game": (
        f"Datum;{NAMES};Bier / 3.5.24;43;19;26;2 / 10.5.24;17;45;24;3",
        "Who is “Bier”?",
    ),
    "a dash without a sum": (f"{NAMES} / 14;3;8 / 7;-;2 / 26;1;10", "Write 0 for going out"),
    "a dash that the sum does not prove": (
        f"Runde;{NAMES} / 1;14;3;8 / 2;27;-;2 / Sum;41;9;10",
        "Write 0 for going out",
    ),
    "a bare sum with a slip": (f"{NAMES} / {ROUNDS_A} / 43;19;27", "add up to 26"),
    "brackets that disagree": (f"{NAMES} / 14;3;8 / 29 (44);16 (19);18 (26)", "do not agree"),
    "a word for who was not there": (f"Dato;{NAMES} / 3.5.24;43;19;away", "sat out"),
    "expenses, one line of which fits": (
        f"Dato;{NAMES} / 3.5.24;43;19;26 / 4.5.24;12.50;80;3 / 5.5.24;99;4.20;7",
        "Most of this table",
    ),
    "the number of the week": (f"Uke;{NAMES} / 18;43;19;26 / 19;17;45;24", "Who is “Uke”?"),
    "one game or two": ("Ida: 43 / Per: 19 /  / Liv: 26 / Jo: 40", "which lines belong"),
    **{
        f"a line {line}": (f"Ida 43 / Per 19 / {line}", "one more player")
        for line in (
            "Liv: zero",
            "Liv came last with 26",
            "Liv26",
            "Winner: Liv 26",
            "Jo 2 and he won",
        )
    },
    "a slip in the only column of totals": (
        "Ida;Ida's total;Per / 20;20;3 / 21;45;4",
        "add up to 41",
    ),
    "a final among the games": (";Game 1;Game 2;Final / Ida;41;4;3 / Per;2;43;44", "“Final”"),
    "an occasion among the dates": (";3.5.24;4.5.24;Easter / Ida;41;4;3 / Per;2;43;44", "“Easter”"),
    "a sum of results with a slip": (f"{NAMES} / 43;19;26 / 17;45;24 / 60;64;51", "several games"),
    "two tables on one night": (
        "Table;Name;Points / 1;Ida;41 / 1;Per;5 / 2;Liv;44 / 2;Jo;3",
        "which lines belong",
    ),
    "other names under a list of the players": (
        "Players;Ida;Per / Round;Mum;Dad / 1;20;2 / 2;21;3",
        "Who is “Mum”?",
    ),
    "an empty cell whose sum is empty too": (
        ";Ida;Per / 1;20; / 2;21;3 / Sum;41;",
        "holds no hand",
    ),
    "5+5 over an empty sum": (";Ida;Per / 1;20;5+5 / 2;21;3 / Sum;41;", "cards or a sum"),
    "a slip after a blank line": (f"{NAMES} / 14;3;8 / 7;11;2 /  / 16;?;10 / 6;4;6", "“?”"),
    "a slip before a blank line": (f"{NAMES} / 14;3;8 / 7;111;2 /  / 16;1;10 / 6;4;6", "111"),
    "totals of a whole night": (f"Dato;{NAMES} / 3.5.24;82;73;90", "cannot be a final total"),
    "running totals to a later finish": (
        f"{NAMES} / 20;9;14 / 45;20;30 / 52;41;33 / 61;50;40",
        "More rounds follow the finish",
    ),
    "places by night": (f"Dato;{NAMES} / 3.5.24;1;2;3 / 10.5.24;3;1;2", "Is this a game?"),
    "places that add up to the finish": (NAMES + " / 3;1;2" * 14, "Is this a game?"),
    "round numbers or a lucky player": ("Bo;Ida;Per / 1;20;3 / 2;21;4", "Who is “Bo”?"),
    "a long table whose games run together": (
        "Dato;Navn;Poeng / 3.5.24;Ida;43 / ;Per;19 / ;Liv;40 / ;Ida;8 / ;Per;40",
        "which lines belong",
    ),
    "a hand missing in a long table": (
        "Runde;Navn;Poeng / 1;Ida;20 / 1;Per;3 / 1;Liv;4 / 2;Ida;21 / 2;Per;5",
        "Liv: Cell C5 holds no hand",
    ),
    "games beside each other with no gap": (
        f"{NAMES};{NAMES} / 14;3;8;4;18;9 / 7;11;2;10;12;2 / 26;1;10;3;15;13",
        "in this game already",
    ),
    "lines of another game that end at 40": (
        ";Ida;Per / Ones;3;2 / Fives;20;15 / Sixes;18;12",
        "“Ones”",
    ),
    "a place beside each result": (
        "Dato;Ida;Plass;Per;Plass / 3.5.24;43;2;19;1",
        "Who is “Plass”?",
    ),
    "another game under a dated title": (
        f"Lama 3.5.24 / {NAMES} / {ROUNDS_A} / Skyjo 3.5.24 / {NAMES} / {ROUNDS_B}",
        "“Skyjo”",
    ),
    "another game under the same names": (
        f"Lama 3.5.24 / {NAMES} / {ROUNDS_A} / Skyjo / {ROUNDS_B}",
        "“Skyjo”",
    ),
    "another game in a note": (f"Lama 3.5.24 / {TURNED_A} /  / Uno / {TURNED_B}", "“Uno”"),
    "rounds beside high totals that are not theirs": (
        "Round;Name;Points;Total / 1;Ida;21;74 / 1;Per;2;19 / 2;Ida;20;94 / 2;Per;3;22",
        "add up to 21, but the sheet says 74",
    ),
    "two columns of totals": ("Navn;Sum før;Sum / Ida;53;43 / Per;13;3", "Which column"),
    "two columns of figures": ("3.5.24 / Name;Age;Best / Ida;43;41 / Per;13;3", "“Age”"),
    "money beside the names": ("Dato;Navn;Kroner / 3.5.24;Ida;50 / 3.5.24;Per;20", "“Kroner”"),
    "results of a game that is not named as ours": (f"Spill;{NAMES} / Azul;61;48;55", "“Azul”"),
}
