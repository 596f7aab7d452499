"""What generated programs are made of. A new function or step needs one more form here.

`$kind` is filled in with a form of that kind, or a name that holds one. A form that opens with `!` often
fails or ends the game, so it is chosen less. In a step, `$steps` and `$loop` are the lines inside it, `$do`
calls other steps, and `$laps` is a counter of its own.
"""

GROUNDWORK = """
choice Mood: Calm, Wary, Very_wild
record Pair:
    left: whole number
    right: number = 0.5
    define both = left + right
record Post:
    keeper: Guard
    relief: maybe Guard
    papers: list of Tactic = []
record Label:
    name: text

fact a: 0 to 4$lasting
fact b: -2 to 2
fact reach: 0.0 to 3.0$lasting
fact mood: Mood$lasting, ask "How does it feel?"
fact lit: yes/no
fact spare: maybe 1 to 3
fact hand: list of 0 to 5$lasting
fact cost(of: Mood): 0 to 3$lasting, ask "What does {of} cost?"
fact worth(of: whole number): 0 to 2
fact mark(at: number): whole number = score + 1
fact laps(loop: text): whole number = 0
fact score: whole number = $start
fact alarm: 0 to 3 = $start, clamped$lasting
fact fuel: 0.0 to 2.5 = 1, clamped
fact bag: list of whole number = [1, 2, 1, $start]$lasting
fact shares: list of number = [0.1 + 0.2, 1.5, 0.3]
fact muster: whole number = count(Guard) + $start$lasting
define small(n: -3 to 9) = n
rules factorial(n: whole number) gives whole number:
    IF n <= 1 THEN 1
    OTHERWISE n * factorial(n - 1)

piece Guard:
    wounds: 0 to 3 = 0, clamped
    pace: whole number = wounds + $start$lasting
    alert: yes/no$lasting, ask "Is {name} alert?"
    grudge(feeling: Mood): whole number = 1
    friend: maybe Guard = none
    order: Tactic = draw from orders(itself)$lasting
    define tough = pace - wounds
    steps rest:
        remove 1 from wounds
        say "{itself} rests."
pieces of Guard:
    | name    | wounds | friend |
    | North   | 2      | South  |
    | South   | 0      | North  |
    | Guard 2 | 1      |        |
piece Token
fact leader: Guard$lasting
fact captain: Guard = $founded
fact suspect: maybe Guard = first(Guard)
fact patrol: list of Guard = Guard
fact post: Post = Post(leader, suspect)
fact posts: list of Post = [Post(g, last(Guard)) for each g in Guard]
fact gap(one: Guard, other: Guard): 0 to 5

piece Room:
    doors: list of Room
    effort: maybe number = 1
    open: yes/no$lasting
    define toll = IF open THEN 1 OTHERWISE none
pieces of Room:
    | name  | doors  | effort  |
    | Gate  | $doors | $effort |
    | Bog   | $doors | $effort |
    | Hall  | $doors | $effort |
    | Crypt | $doors | $effort |
fact tunnels(at: Room): list of Room
define climb(price: whole number, here: Room, there: Room) = price + position(there, here.doors)
define hops(n: whole number) = [mod(n + 1, 7), mod(n * 2, 7), mod(n + 4, 7)]

deck tactics of Tactic:
    power: whole number = 1
    bonus: maybe whole number
    rank: 0 to 3 = power
    define speed = power + 2
    steps play(times: whole number):
        say "{itself} is played {times} times."
deck reserve of Tactic
deck orders(guard: Guard) of Tactic
card "Steady" in tactics, 3 copies:
    bonus = 1
card "Dash" in tactics, $copies copies:
    power = score + 2
    rank = 2
    define speed = 10
    steps play(times: whole number):
        add times to score
        discard itself
card "Ambush" in tactics, 0 copies
card "Feint" in reserve, $copies copies:
    power = 3
card "Rally" in reserve, 2 copies
card "March" in orders, 3 copies
card "Muster" in orders, 0 copies
card "Halt" in orders, $copies copies:
    define speed = 0
fact tactic: Tactic = draw from tactics$lasting
fact held: list of Tactic = []$lasting
fact file: maybe Post = none
event drill_orders "One guard lets go of a card that others may hold too":
    say [each_guard.order for each each_guard in Guard[1 to 3]]
    forget Guard[1].order
    IF d12 = 1 THEN finish "They all go home."
"""
FACTS_FILE = {"Guard": [{"name": "Chief", "wounds": 1}, {"name": "Scout"}, {"name": "Cook"}], "b": 1}
TAKING_OVER = 'let cook = Guard(name: "Cook", wounds: 2, pace: 9)'
"""The first step of `setup`. Half of the games have the facts file, and so that piece already."""

SETTINGS = {
    "lasting": ["", ", each turn"],
    "start": [
        "0",
        "2",
        "1 + 1",
        "a",
        "d4",
        "count(Guard)",
        "count(tactics)",
        "count([Token(), Token()]) + b",
    ],
    "founded": [
        "Guard()",
        "Guard(wounds: d3)",
        'Guard(name: "Chief", wounds: 2, alert: yes)',
        'Guard(name: "Scout", wounds: 2)',
        "[Guard(), Guard()][d2]",
    ],
    "doors": ["Bog, Hall", "Hall, Bog", "Crypt", "Gate, Crypt", "Crypt, Hall, Gate", "Bog", "[]"],
    "effort": ["1", "1", "2", "0", "0.1", "0.2", "0.3", "none"],
    "copies": ["1", "2", "3"],
}
"""The ways in which one groundwork differs from another."""

EXPRESSIONS = {
    "whole": """
        a; b; 0; 1; 2; 3; 5; score; alarm; muster; d6; 2d4; d66; !spare;
        ($whole + $whole); ($whole - $whole); ($whole * $few); (-$whole); ($few ^ 2);
        cost($mood); worth($whole); mark($number); factorial($few); !small($whole + 0); !small($number * 2);
        small(mod($whole, 5)); (IF $truth THEN $whole OTHERWISE $whole);
        Pair(right: $number, left: $whole).left;
        count($list); sum($list); !max($list); min($whole, $whole, $whole); !last($list); first($list + [1]);
        !$list[$whole + 1]; !position($whole, $list); (roll one_of([4] + $list)); !(roll one_of($list));
        abs($whole); mod($whole, 3); !mod(7, $whole); clamp($whole, 0, 3); !clamp(1, $whole, $whole);
        round($number); round_up($number); round_down($number);
        $guard.wounds; $guard.pace; $guard.tough; $guard.grudge($mood); gap($guard, $guard); count($guards);
        $card.power; $card.speed; $card.rank; count($deck); count($cards)
    """,
    "few": "0; 1; 2; 3; mod($whole, 4); !(mod($whole, 4) - 1)",
    "number": """
        reach; fuel; 0.1; 0.2; 0.3; 1.5; 2.345; -2.5; -0.75; 7.5;
        ($number + $number); ($number - $whole); ($number * $number); ($whole / 3); !($number / $whole);
        ($whole / 8); ($whole + 0.1); ($number ^ 2); !($number ^ 0.5); !($few ^ -1);
        (IF $truth THEN $number OTHERWISE $number); Pair($whole, $number).both;
        average($list + [2]); !average($list); max($number, $number); sum(shares); sum([$number, $number]);
        abs($number); sqrt(abs($number)); !sqrt($number); mod($number, 0.1); clamp($number, 0.2, 1);
        round($number, $few); round(-$number, 2); round($number * 40, -1);
        $point.x; $point.y; distance($point, $point); bearing($point, $point)
    """,
    "truth": """
        lit; yes; no; (spare is none); (suspect is none); (ask "Is it so?"); (ask "Is it {$few}?");
        ($truth AND $truth); ($truth OR $truth OR $truth); (NOT $truth); (roll chance($few * 30));
        ($whole < $whole); ($whole = $whole); ($number >= $number); ($number = $number); ($number != $whole);
        ($number <= $number); ($mood > $mood); ($mood is $mood); ($list = $list); (spare = $whole);
        ($whole in $list); ($number in shares); ($number in $number to $number); ($mood in Wary to Very_wild);
        (Pair($whole, $number) = Pair($whole, $number)); ($text = $text); ($point = $point);
        any([$truth, $truth]); all([$truth, $truth]);
        $guard.alert; ($guard is $guard); ($guard in $guards); ($card is $card); ($card in $cards)
    """,
    "mood": """
        mood; Calm; Wary; Very_wild;
        (IF $truth THEN $mood OTHERWISE $mood); max($mood, $mood); Mood[mod($whole, 3) + 1]
    """,
    "list": """
        hand; bag; [1, 2, 2]; (0 to 5); [3];
        [$whole, $whole]; ($list + $list); ($few to 4); $list[$whole to $whole];
        sorted($list); reversed($list); distinct($list); (roll dice($few, 6)); !(roll dice(2, $few))
    """,
    "text": '"Wary1"; "hill"; "Ford"; "ford"; "{mood}{a}"; ($text + $text); $guard.name; $card.name',
    "point": """
        point(0, 0); point(3, 4); point(-1, 4); point($number, $whole);
        toward($point, $point, $number); toward($point, $point, $whole * 2);
        ahead($point, $few * 90, $whole); ahead($point, $number * 50, 2)
    """,
    "guard": """
        leader; captain; post.keeper; !suspect; !Guard["North"]; Guard[1]; last(Guard); !$guard.friend;
        (roll one_of(Guard)); !Guard[$text]
    """,
    "guards": "Guard; patrol; reversed(Guard); [$guard, $guard]; $guards[2 to 3]; distinct($guards)",
    "card": """
        tactic; tactics["Steady"]; tactics["Dash"]; tactics["Ambush"]; reserve["Feint"]; reserve["Rally"];
        tactics["March"]; tactics["Halt"]; $guard.order; first($cards + [tactic]); !tactics[$text + ""]
    """,
    "cards": "held; Tactic[2 to 4]; discards($deck); [$card, $card]; $cards[1 to 2]",
    "deck": "tactics; tactics; reserve; orders($guard); orders($guard)",
    "room": 'Room["Gate"]; Room["Bog"]; Room["Hall"]; Room["Crypt"]',
    "way": "$room, $room, doors; $room, $room, tunnels; $few, $few + 3, hops",
    "costly_way": """
        $room, $room, doors, effort; $room, $room, doors, toll; $room, $room, tunnels, effort;
        $room, $room, doors, climb($few - 1); $few, $few + 3, hops, worth
    """,
    "anything": """
        $whole; $number; $truth; $mood; $list; $text; $point; $guards; $cards; $card.bonus; $guard.friend;
        Pair($whole, $number); Label($text); post; posts; sorted([$text, $text, $text]); min($list);
        distinct(shares + [$number]); position($number, shares); sorted([$mood, $mood]); last($list);
        route($way); route_cost($way); next_step($way);
        route($costly_way); route_cost($costly_way); next_step($costly_way)
    """,
    "after_removal": """
        say "{$it} had {$it.wounds} wounds."; say "{$it.grudge(Calm)}"; set suspect to $it; add $it to patrol;
        !set leader to $it; !set $it.wounds to 1; !say "{$it.alert}"; !shuffle orders($it)
    """,
    # These change the game, so only steps use them.
    "drawn": "draw from $deck; draw from $deck; $card",
    "made": 'Guard(); Guard(wounds: $whole, friend: $guard); !Guard(name: $text); !Guard(name: " "); $guard',
}

STEPS = {
    "speech_step": """
        let @anything = $anything | say "It is {$it}."; let @anything = $anything | say "{$it}!";
        let @anything = $anything | wait "Look at {$it}."; say "{score}, {alarm}, {bag}";
        !IF d2 = 1 THEN finish "It ends at {score}."; let @whole = $whole; let @mood = $mood
    """,
    "fact_step": """
        set score to mod($whole, 9); add $few to score; remove $few from score; !set a to $whole + 0;
        set a to $few; set alarm to $whole; add $whole to alarm; add $number to fuel;
        remove $number from fuel; set mood to $mood; set spare to none; set lit to $truth;
        set mark($number) to $few; set cost($mood) to $few; add d4 to mark(d2); add $few to bag;
        add [$few, 1] to bag;
        remove $few from bag; remove $number from shares; set bag to $list[1 to 4]; !add $few * 2 to hand;
        forget a; forget score; forget bag; forget mood; forget cost; forget cost($mood); forget mark($number)
    """,
    "piece_step": """
        let @guard = $made; let @guard = $made; set leader to $made; set suspect to $guard;
        add $guard to patrol; remove $guard from patrol; set post to Post($guard, $guard);
        set $guard.friend to $guard; add $whole to $guard.wounds; set gap($guard, $guard) to 2;
        add 1 to $guard.grudge($mood); do $guard.rest; let @guard = Guard() | set $it.wounds to 2;
        forget Guard.wounds; forget Guard.pace; forget $guard.alert; forget captain; forget patrol;
        IF count(Guard) > 2 THEN remove $guard from Guard; !remove $guard from Guard;
        let @guard = $guard | say "{$it.grudge(Calm)}" | remove $it from Guard | $after_removal;
        let @guard = Guard() | set leader to $it | add $it to patrol | remove $it from Guard
    """,
    "card_step": """
        let @card = $drawn; let @card = draw from $deck | discard $it; let @cards = draw $few from $deck;
        set tactic to $drawn; add $drawn to held; set $guard.order to $drawn; remove $card from held;
        set file to Post(captain, none, draw 1 from $deck); forget tactic; forget held; do $card.play($few);
        discard $card; discard $cards; discard $guard.order; shuffle $deck; shuffle all $deck;
        add $card to $deck; add $cards to $deck; remove $card from $deck; remove $cards from $deck;
        let @guard = $guard | put tactics["Muster"] on top of orders($it);
        put $card on top of $deck; put $cards on top of $deck; put $card under $deck; put $cards under $deck
    """,
    "flow_step": """
        IF $truth THEN: | > $steps; IF $truth THEN: | > $steps | OTHERWISE: | > $steps;
        IF $truth BECAUSE "{a} {worth(9)}" THEN: | > $steps | OTHERWISE IF $truth THEN: | > $steps;
        IF ask "Is it so?" AND ask "Is it so?" THEN say "So it is."; $do; $do; IF d3 > 1 THEN stop;
        FOR EACH @whole IN $list[1 to 3]: | > $loop;
        FOR EACH @whole IN $list[1 to 3] WHERE $truth: | > $loop;
        FOR EACH @guard IN $guards[1 to 3]: | > $loop; FOR EACH @card IN $cards[1 to 3]: | > $loop;
        FOR EACH @guard IN Guard[1 to 3] WHERE $it.alert: | > remove Guard[2 to 2][1] from Guard | > $loop;
        FOR EACH @guard IN Guard[1 to 2]: | > say "{$it.order}" | > $card_step;
        REPEAT $few TIMES: | > $loop;
        set $laps to 0 | WHILE $laps < 3 AND $truth: | > add 1 to $laps | > $loop;
        set $laps to 0 | REPEAT: | > add 1 to $laps | > $loop | UNTIL $laps > 2 OR $truth;
        REPEAT: | > let @whole = d4 | UNTIL $it > 2 OR ask "Is it enough?" | say "It took a {$it}."
    """,
}
"""` | ` starts a new line, and `>` indents it. `@kind` is a new name, which `$it` then means."""

DRILLS = {
    "cards": """
        set tactic to draw from $deck; add draw from $deck to held; set held to []; discard $card;
        add $card to $deck; put $card on top of $deck; put $card under $deck; remove $card from $deck;
        add [$card, $card] to $deck; put [$card, $card] under $deck; put held under $deck;
        remove held from $deck; let @cards = draw 2 from $deck | remove $card from $deck;
        shuffle $deck; shuffle all $deck; let @cards = draw count($deck) from $deck | say "{$it}"
    """,
    "bots": """
        say Guard[d2].order; let @guard = Guard() | add 1 to $it.wounds | say $it.pace;
        forget Guard[d2].order; discard Guard[d2].order; put Guard[d2].order on top of orders(Guard[d2]);
        let @guard = Guard[1]; let @guard = Guard[2]; discard tactics["March"]; add Guard[d2].order to held;
        let @guard = Guard[1] | let @guard = Guard[2] | say $it.order | discard Guard[1].order;
        add tactics["March"] to orders(Guard[d2]); let @guard = Guard() | remove Guard[d2] from Guard
    """,
    "routes": """
        let @anything = route($way) | say "{$it}"; let @anything = route($costly_way) | say "{$it}";
        let @anything = route_cost($costly_way) | say "{$it}";
        set $room.effort to $few; add $room to $room.doors; forget tunnels
    """,
}
"""Steps that do little unless they meet. A drill is many of one sort, on the same few cards and decks."""

TESTS = {
    "whole": "0; 1; 2; 1-3; -2 to 0; 3+; < 2; > 1; 0, 2; not 1; not 0-1, 1-2; any; any",
    "number": "0.3; < 0.3; <= 1.5; 0 to 1; > 1; not 0.1; any",
    "truth": "yes; no; any",
    "mood": "Calm; Wary, Very_wild; not Wary; >= Wary; any",
    "maybe": "none; not none; 1; 2+; not 2+; any",
}
"""The cells of a table, by the kind of their heading."""
