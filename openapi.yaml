openapi: 3.1.0
info:
  description: |
    Hand analysis and move advice for Dou Dizhu (斗地主). The service keeps nothing between requests: the same request gets the same answer, apart from timings and a search cut short by its clock.

    - A body is JSON whatever its `Content-Type` says. `null` means absent. An unknown field is refused.
    - Names of presets, calls and other choices are read in any letter case.
    - Results are from the side of the seat on turn, unless they are lists by seat.
    - Responses may gain fields, and every list of codes or other values in a response may grow.
    - A body may have 65536 bytes, chunked or not. No request nests deeper than its schema, which is five levels at most. Each field states its own bounds.
    - Rule options cost nothing to vary: the server keeps no table or cache for them.
    - API keys are needed only if the server is set up with some.
  license: {name: MIT, identifier: MIT}
  title: Dou Dizhu advisor
  version: 0.2.0
servers:
- {url: /}
security:
- {}
- bearer: []
- apiKey: []
tags:
- {name: advice, description: Routes that search. They share a bounded number of slots.}
- {name: rules, description: Routes that need only the rules. Only a very large hand's leads need a slot.}
- {name: douzero, description: The protocol of DouZero's demo server.}
- {name: service, description: 'Health, metrics and this description.'}
paths:
  /v1/analyze:
    post:
      operationId: analyze
      summary: Analyse a position
      description: 'Everything in one call: the hand''s best split, the type of the selected cards, the
        hints, the score, the card counter and searched suggestions. A legal selection is considered too.'
      tags: [advice]
      parameters:
      - {$ref: '#/components/parameters/Language'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/AnalyzeRequest'}
            example:
              hand: 3 44 555 10 J Q K A 2
              table:
                bid: 2
                seat: 1
                last_play: '9'
                cards_left: [9, 12, 11]
                bombs: 0
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Analysis'}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '405': {$ref: '#/components/responses/Problem405'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/classify:
    post:
      operationId: classify
      summary: Name a play
      description: 'Says whether some cards form a play and, if there is a play on the table, whether
        they beat it. Cards that form no play are not an error: `valid` is false and `reason` says why.'
      tags: [rules]
      parameters:
      - {$ref: '#/components/parameters/Language'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ClassifyRequest'}
            example:
              cards: [♣4, ♠4, ♠9, ♥9, ♦9]
              table: {last_play: '77733'}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Classification'}
              example:
                seat: 0
                role: landlord
                valid: true
                ranks: '44999'
                play:
                  type: trio_pair
                  name: trio with a pair
                  rank: '9'
                  length: 1
                  ranks: '44999'
                  cards: [♠9, ♥9, ♦9, ♣4, ♠4]
                  indices: [2, 3, 4, 0, 1]
                readings:
                - type: trio_pair
                  name: trio with a pair
                  rank: '9'
                  length: 1
                  ranks: '44999'
                  cards: [♠9, ♥9, ♦9, ♣4, ♠4]
                  indices: [2, 3, 4, 0, 1]
                beats: true
                assumptions: []
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '405': {$ref: '#/components/responses/Problem405'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
  /v1/hints:
    post:
      operationId: hints
      summary: List the legal plays
      description: Gives every legal play once, in the order in which a hint button should cycle through
        them, with the one that follows the player's selection, and whether a pass is allowed or advised.
      tags: [rules]
      parameters:
      - {$ref: '#/components/parameters/Language'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/HintsRequest'}
            example:
              hand: 446888Q
              table: {last_play: '3335'}
              selected: '8886'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Hints'}
              example:
                seat: 0
                role: landlord
                last_play:
                  type: trio_single
                  name: trio with a single
                  rank: '3'
                  length: 1
                  ranks: '3335'
                  cards: ['3', '3', '3', '5']
                  indices: null
                responses:
                - type: trio_single
                  name: trio with a single
                  rank: '8'
                  length: 1
                  ranks: '6888'
                  cards: ['8', '8', '8', '6']
                  indices: [3, 4, 5, 2]
                - type: trio_single
                  name: trio with a single
                  rank: '8'
                  length: 1
                  ranks: 888Q
                  cards: ['8', '8', '8', Q]
                  indices: [3, 4, 5, 6]
                - type: trio_single
                  name: trio with a single
                  rank: '8'
                  length: 1
                  ranks: '4888'
                  cards: ['8', '8', '8', '4']
                  indices: [3, 4, 5, 0]
                next: 1
                pass: optional
                pass_advised: false
                assumptions: []
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '405': {$ref: '#/components/responses/Problem405'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/score:
    post:
      operationId: score
      summary: Score a game
      description: Itemises the multiplier. A finished game is settled; one under way gets what each side
        would win at the present multiplier, with no spring.
      tags: [rules]
      parameters:
      - {$ref: '#/components/parameters/Language'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ScoreRequest'}
            example:
              table:
                history: ['333444555', pass, pass, BR, pass, pass, 6789TJQKA]
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Score'}
              example:
                finished: true
                winner: landlord
                base: 1
                multiplier: 4
                factors:
                - reason: rocket
                  times: 2
                  seats: [0, 1, 2]
                - reason: spring
                  times: 2
                  seats: [0, 1, 2]
                cap: null
                cuts: []
                scores: [8, -4, -4]
                exact: true
                assumptions: []
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '405': {$ref: '#/components/responses/Problem405'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
  /v1/suggest:
    post:
      operationId: suggest
      summary: Suggest plays
      description: Ranks the legal moves, best first, from what the seat on turn can see.
      tags: [advice]
      parameters:
      - {$ref: '#/components/parameters/Language'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SuggestRequest'}
            example:
              hand: 3 44 555 10 J Q K A 2
              table:
                bid: 2
                seat: 1
                last_play: '9'
                cards_left: [9, 12, 11]
                bombs: 0
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Advice'}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '405': {$ref: '#/components/responses/Problem405'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/solve:
    post:
      operationId: solve
      summary: Solve a position with open hands
      description: Gives the result of perfect play for two or three hands, the best play and a line to
        the end. With two hands, one pass ends a trick. What is not proved within `time_ms` is `unknown`.
      tags: [advice]
      parameters:
      - {$ref: '#/components/parameters/Language'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SolveRequest'}
            example:
              hands: [3355K, 44A]
              every_move: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Solution'}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '405': {$ref: '#/components/responses/Problem405'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/bid:
    post:
      operationId: bid
      summary: Follow the bidding, and advise on it
      description: Replays the calls so far and says who may call what. With the hand of the seat on turn,
        it ranks every legal call. The choice of `blind` or `look` is ranked without reading any hand.
      tags: [advice]
      parameters:
      - {$ref: '#/components/parameters/Language'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/BidRequest'}
            example:
              hand: 3455678TTJQKAA22R
              table:
                first_bidder: 0
                calls: ['1']
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Bidding'}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '405': {$ref: '#/components/responses/Problem405'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/review:
    post:
      operationId: review
      summary: Review a game
      description: 'For each call and turn of a finished or unfinished game: the best from what that seat
        could see, what the actual one gave up and why, and the result with open hands before and after
        a turn.'
      tags: [advice]
      parameters:
      - {$ref: '#/components/parameters/Language'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ReviewRequest'}
            example:
              hands: [3334445556789TJQKABR, 366778899TTJJQQK2, 456789TJQKKAAA222]
              table:
                history: ['333444555', pass, pass, BR, pass, pass, 6789TJQKA]
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '405': {$ref: '#/components/responses/Problem405'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/deal:
    post:
      operationId: deal
      summary: Deal a game
      description: In a first deal one card is turned face up, and its holder bids first. Later deals
        pass the first bid on by one seat. The rules decide the seats, the deck and how many ranks are
        wild.
      tags: [rules]
      parameters:
      - {$ref: '#/components/parameters/Language'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DealRequest'}
            example: {seed: 7}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Deal'}
              example:
                hands:
                - [♥3, ♦3, ♣4, ♠5, ♣5, ♠6, ♥7, ♥8, ♦9, ♠T, ♣Q, ♦K, ♣K, ♠A, ♥2, ♣2, R]
                - [♠3, ♣3, ♠4, ♥5, ♦6, ♦7, ♣7, ♦8, ♠8, ♣8, ♥9, ♠J, ♥Q, ♠Q, ♥A, ♠2, B]
                - [♥4, ♦4, ♦5, ♥6, ♣6, ♠7, ♠9, ♣9, ♥T, ♣T, ♥J, ♦J, ♣J, ♦Q, ♥K, ♦A, ♣A]
                bottom: [♦T, ♠K, ♦2]
                face_up: ♠3
                first_bidder: 1
        '400': {$ref: '#/components/responses/Problem400'}
        '401': {$ref: '#/components/responses/Problem401'}
        '405': {$ref: '#/components/responses/Problem405'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
  /v1/rules:
    get:
      operationId: rules
      summary: List the presets
      description: Gives each preset with all its options. Any of them can be sent back as a request's
        `rules`.
      tags: [rules]
      parameters:
      - {$ref: '#/components/parameters/Language'}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Presets'}
              example:
                default: classic
                presets:
                  classic:
                    bidding: points
                    all_pass: redeal
                    doubling: 'off'
                    banned: []
                    kickers_may_repeat: true
                    rocket_as_kickers: false
                    bomb_as_kickers: false
                    spring: true
                    max_multiplier: null
                    unit: 1
                    three_twos_force: false
                    any_wings: false
                    multipliers: {bomb: 2, rocket: 2, chain_bomb: null, soft_bomb: 2, pure_bomb: 4, long_bomb: 4,
                      spring: 2, anti_spring: 2, take: 1, forced_take: null, rob: 2}
                    passers_may_rob: false
                    last_word: true
                    max_robs: 3
                    trust_history: false
                    players: 3
                    base_handicap: 1
                    wilds: 0
                    wilds_alone: own
                    long_bombs: false
                    bombs_per_deal: null
                    chain_bombs: 'off'
                    cap_winnings: false
                    low_chains: false
                    consecutive_wings: false
                    bomb_quota: false
                    opening_bonus: false
                    hidden_bottom: false
                  casual:
                    bidding: points
                    all_pass: first_bidder
                    doubling: 'off'
                    banned: []
                    kickers_may_repeat: true
                    rocket_as_kickers: false
                    bomb_as_kickers: false
                    spring: true
                    max_multiplier: null
                    unit: 1
                    three_twos_force: false
                    any_wings: false
                    multipliers: {bomb: 2, rocket: 2, chain_bomb: null, soft_bomb: 2, pure_bomb: 4, long_bomb: 4,
                      spring: 2, anti_spring: 2, take: 1, forced_take: null, rob: 2}
                    passers_may_rob: false
                    last_word: true
                    max_robs: 3
                    trust_history: false
                    players: 3
                    base_handicap: 1
                    wilds: 0
                    wilds_alone: own
                    long_bombs: false
                    bombs_per_deal: null
                    chain_bombs: 'off'
                    cap_winnings: false
                    low_chains: false
                    consecutive_wings: false
                    bomb_quota: false
                    opening_bonus: false
                    hidden_bottom: false
                  chengdu:
                    bidding: chengdu
                    all_pass: redeal
                    doubling: per_farmer
                    banned: [trio_pair, plane_pairs, four_pairs]
                    kickers_may_repeat: true
                    rocket_as_kickers: false
                    bomb_as_kickers: false
                    spring: true
                    max_multiplier: null
                    unit: 1
                    three_twos_force: false
                    any_wings: false
                    multipliers: {bomb: 2, rocket: 2, chain_bomb: null, soft_bomb: 2, pure_bomb: 4, long_bomb: 4,
                      spring: 2, anti_spring: 2, take: 1, forced_take: null, rob: 2}
                    passers_may_rob: false
                    last_word: true
                    max_robs: 3
                    trust_history: false
                    players: 3
                    base_handicap: 1
                    wilds: 0
                    wilds_alone: own
                    long_bombs: false
                    bombs_per_deal: null
                    chain_bombs: 'off'
                    cap_winnings: false
                    low_chains: false
                    consecutive_wings: false
                    bomb_quota: false
                    opening_bonus: false
                    hidden_bottom: false
                  rob:
                    bidding: rob
                    all_pass: redeal
                    doubling: 'off'
                    banned: []
                    kickers_may_repeat: true
                    rocket_as_kickers: false
                    bomb_as_kickers: false
                    spring: true
                    max_multiplier: null
                    unit: 1
                    three_twos_force: false
                    any_wings: false
                    multipliers: {bomb: 2, rocket: 2, chain_bomb: null, soft_bomb: 2, pure_bomb: 4, long_bomb: 4,
                      spring: 2, anti_spring: 2, take: 1, forced_take: null, rob: 2}
                    passers_may_rob: false
                    last_word: true
                    max_robs: 3
                    trust_history: false
                    players: 3
                    base_handicap: 1
                    wilds: 0
                    wilds_alone: own
                    long_bombs: false
                    bombs_per_deal: null
                    chain_bombs: 'off'
                    cap_winnings: false
                    low_chains: false
                    consecutive_wings: false
                    bomb_quota: false
                    opening_bonus: false
                    hidden_bottom: false
                  happy:
                    bidding: rob
                    all_pass: redeal
                    doubling: everyone
                    banned: []
                    kickers_may_repeat: true
                    rocket_as_kickers: false
                    bomb_as_kickers: false
                    spring: true
                    max_multiplier: null
                    unit: 1
                    three_twos_force: false
                    any_wings: false
                    multipliers: {bomb: 2, rocket: 2, chain_bomb: null, soft_bomb: 2, pure_bomb: 4, long_bomb: 4,
                      spring: 2, anti_spring: 2, take: 1, forced_take: null, rob: 2}
                    passers_may_rob: false
                    last_word: true
                    max_robs: 3
                    trust_history: false
                    players: 3
                    base_handicap: 1
                    wilds: 0
                    wilds_alone: own
                    long_bombs: false
                    bombs_per_deal: null
                    chain_bombs: 'off'
                    cap_winnings: false
                    low_chains: false
                    consecutive_wings: false
                    bomb_quota: false
                    opening_bonus: false
                    hidden_bottom: false
                  wild:
                    bidding: rob
                    all_pass: redeal
                    doubling: 'off'
                    banned: []
                    kickers_may_repeat: true
                    rocket_as_kickers: false
                    bomb_as_kickers: false
                    spring: true
                    max_multiplier: null
                    unit: 1
                    three_twos_force: false
                    any_wings: false
                    multipliers: {bomb: 4, rocket: 4, chain_bomb: null, soft_bomb: 2, pure_bomb: 4, long_bomb: 4,
                      spring: 2, anti_spring: 2, take: 1, forced_take: null, rob: 2}
                    passers_may_rob: false
                    last_word: true
                    max_robs: 3
                    trust_history: false
                    players: 3
                    base_handicap: 1
                    wilds: 1
                    wilds_alone: own
                    long_bombs: false
                    bombs_per_deal: null
                    chain_bombs: 'off'
                    cap_winnings: false
                    low_chains: false
                    consecutive_wings: false
                    bomb_quota: false
                    opening_bonus: false
                    hidden_bottom: false
                  two_wilds:
                    bidding: rob
                    all_pass: redeal
                    doubling: 'off'
                    banned: []
                    kickers_may_repeat: true
                    rocket_as_kickers: false
                    bomb_as_kickers: false
                    spring: true
                    max_multiplier: null
                    unit: 1
                    three_twos_force: false
                    any_wings: false
                    multipliers: {bomb: 4, rocket: 4, chain_bomb: null, soft_bomb: 2, pure_bomb: 4, long_bomb: 4,
                      spring: 2, anti_spring: 2, take: 1, forced_take: null, rob: 2}
                    passers_may_rob: false
                    last_word: true
                    max_robs: 3
                    trust_history: false
                    players: 3
                    base_handicap: 1
                    wilds: 2
                    wilds_alone: own
                    long_bombs: true
                    bombs_per_deal: null
                    chain_bombs: 'off'
                    cap_winnings: false
                    low_chains: false
                    consecutive_wings: false
                    bomb_quota: false
                    opening_bonus: false
                    hidden_bottom: false
                  two_player:
                    bidding: rob
                    all_pass: redeal
                    doubling: 'off'
                    banned: []
                    kickers_may_repeat: true
                    rocket_as_kickers: false
                    bomb_as_kickers: false
                    spring: true
                    max_multiplier: null
                    unit: 1
                    three_twos_force: false
                    any_wings: false
                    multipliers: {bomb: 2, rocket: 2, chain_bomb: null, soft_bomb: 2, pure_bomb: 4, long_bomb: 4,
                      spring: 2, anti_spring: 2, take: 1, forced_take: null, rob: 2}
                    passers_may_rob: false
                    last_word: true
                    max_robs: 3
                    trust_history: false
                    players: 2
                    base_handicap: 1
                    wilds: 0
                    wilds_alone: own
                    long_bombs: false
                    bombs_per_deal: null
                    chain_bombs: 'off'
                    cap_winnings: false
                    low_chains: false
                    consecutive_wings: false
                    bomb_quota: false
                    opening_bonus: false
                    hidden_bottom: false
                  no_shuffle:
                    bidding: rob
                    all_pass: redeal
                    doubling: 'off'
                    banned: []
                    kickers_may_repeat: true
                    rocket_as_kickers: false
                    bomb_as_kickers: false
                    spring: true
                    max_multiplier: null
                    unit: 1
                    three_twos_force: false
                    any_wings: false
                    multipliers: {bomb: 2, rocket: 2, chain_bomb: null, soft_bomb: 2, pure_bomb: 4, long_bomb: 4,
                      spring: 2, anti_spring: 2, take: 1, forced_take: null, rob: 2}
                    passers_may_rob: false
                    last_word: true
                    max_robs: 3
                    trust_history: false
                    players: 3
                    base_handicap: 1
                    wilds: 0
                    wilds_alone: own
                    long_bombs: false
                    bombs_per_deal: 2.5
                    chain_bombs: 'off'
                    cap_winnings: false
                    low_chains: false
                    consecutive_wings: false
                    bomb_quota: false
                    opening_bonus: false
                    hidden_bottom: false
                  four_player:
                    bidding: points
                    all_pass: redeal
                    doubling: 'off'
                    banned: []
                    kickers_may_repeat: true
                    rocket_as_kickers: false
                    bomb_as_kickers: false
                    spring: true
                    max_multiplier: null
                    unit: 1
                    three_twos_force: false
                    any_wings: false
                    multipliers:
                      bomb: {'4': 1, '5': 1, '6': 2, '7': 2, '8': 2}
                      rocket: 2
                      chain_bomb: null
                      soft_bomb: 2
                      pure_bomb: 4
                      long_bomb: 4
                      spring: 2
                      anti_spring: 2
                      take: 1
                      forced_take: null
                      rob: 2
                    passers_may_rob: false
                    last_word: true
                    max_robs: 3
                    trust_history: false
                    players: 4
                    base_handicap: 1
                    wilds: 0
                    wilds_alone: own
                    long_bombs: false
                    bombs_per_deal: null
                    chain_bombs: 'off'
                    cap_winnings: false
                    low_chains: false
                    consecutive_wings: false
                    bomb_quota: false
                    opening_bonus: false
                    hidden_bottom: false
                  shanghai:
                    bidding: points
                    all_pass: redeal
                    doubling: 'off'
                    banned: []
                    kickers_may_repeat: true
                    rocket_as_kickers: false
                    bomb_as_kickers: false
                    spring: false
                    max_multiplier: null
                    unit: 1
                    three_twos_force: false
                    any_wings: false
                    multipliers: {bomb: 1, rocket: 1, chain_bomb: null, soft_bomb: 2, pure_bomb: 4, long_bomb: 4,
                      spring: 2, anti_spring: 2, take: 1, forced_take: null, rob: 2}
                    passers_may_rob: false
                    last_word: true
                    max_robs: 3
                    trust_history: false
                    players: 4
                    base_handicap: 1
                    wilds: 0
                    wilds_alone: own
                    long_bombs: false
                    bombs_per_deal: null
                    chain_bombs: 'off'
                    cap_winnings: false
                    low_chains: true
                    consecutive_wings: true
                    bomb_quota: true
                    opening_bonus: true
                    hidden_bottom: true
        '401': {$ref: '#/components/responses/Problem401'}
        '405': {$ref: '#/components/responses/Problem405'}
  /compat/douzero/legal:
    post:
      operationId: douzero_legal
      summary: List the legal plays, for a DouZero front end
      description: Every reply is HTTP 200; `status` tells whether the request was understood.
      tags: [douzero]
      parameters:
      - {$ref: '#/components/parameters/Language'}
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema: {$ref: '#/components/schemas/LegalForm'}
            example: {player_hand_cards: '4455557', rival_move: '3'}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/LegalReply'}
        '401': {$ref: '#/components/responses/Problem401'}
        '405': {$ref: '#/components/responses/Problem405'}
  /compat/douzero/predict:
    post:
      operationId: douzero_predict
      summary: Suggest plays, for a DouZero front end
      description: Every reply is HTTP 200; `status` tells whether the request was understood.
      tags: [douzero]
      parameters:
      - {$ref: '#/components/parameters/Language'}
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema: {$ref: '#/components/schemas/PredictForm'}
            example: {player_position: '0', player_hand_cards: 334445556789TJQKAXD, other_hand_cards: 3456677788899TTTJJJQQQKKKAAA2222,
              three_landlord_cards: AXD, card_play_action_seq: '3,6,9', bomb_num: '0', num_cards_left_landlord: '19',
              num_cards_left_landlord_down: '16', num_cards_left_landlord_up: '16', played_cards_landlord: '3',
              played_cards_landlord_down: '6', played_cards_landlord_up: '9', last_move_landlord: '3',
              last_move_landlord_down: '6', last_move_landlord_up: '9'}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PredictReply'}
        '401': {$ref: '#/components/responses/Problem401'}
        '405': {$ref: '#/components/responses/Problem405'}
  /healthz:
    get:
      operationId: liveness
      summary: Liveness
      description: Answers while the server is alive.
      tags: [service]
      security: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
        '405': {$ref: '#/components/responses/Problem405'}
  /readyz:
    get:
      operationId: readiness
      summary: Readiness
      description: Answers once the engine is compiled, and not before.
      tags: [service]
      security: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
        '405': {$ref: '#/components/responses/Problem405'}
  /metrics:
    get:
      operationId: metrics
      summary: Metrics
      description: Prometheus metrics, summed over the workers.
      tags: [service]
      security: []
      responses:
        '200':
          description: The answer.
          content:
            text/plain:
              schema: {type: string}
        '405': {$ref: '#/components/responses/Problem405'}
  /openapi.json:
    get:
      operationId: openapi
      summary: Openapi
      description: This description.
      tags: [service]
      security: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {}
        '405': {$ref: '#/components/responses/Problem405'}
  /docs:
    get:
      operationId: docs
      summary: Docs
      description: Swagger UI for this description.
      tags: [service]
      security: []
      responses:
        '200':
          description: The answer.
          content:
            text/html:
              schema: {type: string}
        '405': {$ref: '#/components/responses/Problem405'}
  /:
    get:
      operationId: board
      summary: Board
      description: The analysis board.
      tags: [service]
      security: []
      responses:
        '200':
          description: The answer.
          content:
            text/html:
              schema: {type: string}
        '405': {$ref: '#/components/responses/Problem405'}
components:
  schemas:
    Cards:
      description: Cards in any order, in the request's `notation`. A pass is `"pass"`, `""` or `[]`.
        A bare number is one card.
      anyOf:
      - {type: string, maxLength: 512}
      - type: array
        maxItems: 108
        items:
          anyOf:
          - {type: string, maxLength: 32}
          - {type: integer, format: int64, minimum: -999999999999999999, maximum: 999999999999999999}
      - {type: integer, format: int64, minimum: -999999999999999999, maximum: 999999999999999999}
    Multipliers:
      type: object
      properties:
        bomb:
          anyOf:
          - {type: integer, minimum: 1, maximum: 100}
          - type: object
            properties:
              '4':
                type: [integer, 'null']
                minimum: 1
                maximum: 100
              '5':
                type: [integer, 'null']
                minimum: 1
                maximum: 100
              '6':
                type: [integer, 'null']
                minimum: 1
                maximum: 100
              '7':
                type: [integer, 'null']
                minimum: 1
                maximum: 100
              '8':
                type: [integer, 'null']
                minimum: 1
                maximum: 100
            additionalProperties: false
          - {type: 'null'}
          description: 'A bomb with no wilds: one factor, or one by number of cards.'
        rocket:
          type: [integer, 'null']
          minimum: 1
          maximum: 100
        chain_bomb:
          anyOf:
          - {type: integer, minimum: 1, maximum: 1000}
          - type: object
            properties:
              '8':
                type: [integer, 'null']
                minimum: 1
                maximum: 1000
              '12':
                type: [integer, 'null']
                minimum: 1
                maximum: 1000
              '16':
                type: [integer, 'null']
                minimum: 1
                maximum: 1000
              '20':
                type: [integer, 'null']
                minimum: 1
                maximum: 1000
            additionalProperties: false
          - {type: 'null'}
          description: 'One factor for the whole chain, or one by number of cards. Default: each of its
            fours doubles.'
        spring:
          type: [integer, 'null']
          minimum: 1
          maximum: 100
        anti_spring:
          type: [integer, 'null']
          minimum: 1
          maximum: 100
        rob:
          type: [integer, 'null']
          minimum: 1
          maximum: 100
          description: Each rob.
        take:
          type: [integer, 'null']
          minimum: 1
          maximum: 100
          description: The first call for the landlord's place.
        forced_take:
          type: [integer, 'null']
          minimum: 1
          maximum: 100
          description: 'In place of `take`, for a landlord forced by passes. Default: `take`.'
        soft_bomb:
          type: [integer, 'null']
          minimum: 1
          maximum: 100
          description: A bomb of four cards, only some of them wild.
        pure_bomb:
          type: [integer, 'null']
          minimum: 1
          maximum: 100
          description: Four wilds, of one rank or both.
        long_bomb:
          type: [integer, 'null']
          minimum: 1
          maximum: 100
          description: A bomb of five cards or more, with wilds.
      additionalProperties: false
      description: What each event multiplies the stake by. One that is left out stays as the preset has
        it.
    RuleOptions:
      type: object
      properties:
        preset:
          type: [string, 'null']
          enum: [classic, casual, chengdu, rob, happy, wild, two_wilds, two_player, no_shuffle, four_player,
            shanghai, null]
          description: 'The preset to start from. Default: `classic`.'
        bidding:
          type: [string, 'null']
          enum: [points, chengdu, rob, null]
          description: How the landlord is chosen.
        all_pass:
          type: [string, 'null']
          enum: [redeal, first_bidder, null]
          description: What happens when nobody bids. Chengdu bidding never needs it.
        doubling:
          type: [string, 'null']
          enum: ['off', per_farmer, table, everyone, null]
          description: '`per_farmer`: a farmer''s double raises its own stake. `table`: it raises everyone''s.
            `everyone`: each farmer and then the landlord may `double` or `super_double`.'
        banned:
          type: [array, 'null']
          items:
            type: string
            enum: [pair, trio, trio_single, trio_pair, straight, pair_chain, plane, plane_singles, plane_pairs,
              four_singles, four_pairs, bomb, rocket, chain_bomb]
          minItems: 0
          maxItems: 16
          description: Types that may not be played. Replaces the preset's list. `single` cannot be banned.
        kickers_may_repeat:
          anyOf:
          - {type: boolean}
          - type: array
            items:
              type: string
              enum: [plane_singles, four_singles]
            minItems: 0
            maxItems: 16
          - {type: 'null'}
          description: 'Single kickers may share a rank: in every type, in none, or in those listed.'
        rocket_as_kickers:
          type: [boolean, 'null']
          description: Both jokers may be kickers of one play.
        bomb_as_kickers:
          type: [boolean, 'null']
          description: Four of a rank may be kickers.
        spring:
          type: [boolean, 'null']
          description: A spring or an anti-spring raises the multiplier.
        max_multiplier:
          type: [integer, 'null']
          minimum: 1
          maximum: 1000000000
          description: Caps each farmer's multiplier, with doublings.
        unit:
          type: [integer, 'null']
          minimum: 1
          maximum: 1000000
          description: Points for each point bid.
        three_twos_force:
          type: [boolean, 'null']
          description: In Chengdu bidding, three 2s with no joker must also take.
        any_wings:
          type: [boolean, 'null']
          description: A plane's single wings may be any cards, even of the body's own ranks.
        multipliers:
          anyOf:
          - {$ref: '#/components/schemas/Multipliers'}
          - {type: 'null'}
        passers_may_rob:
          type: [boolean, 'null']
          description: In `rob` bidding, a seat that declined to take may still rob.
        last_word:
          anyOf:
          - {type: boolean}
          - type: string
            enum: [first_bidder]
          - {type: 'null'}
          description: 'In `rob` bidding with three players, a taker who was robbed may rob back. `first_bidder`:
            only a taker who was the first bidder.'
        max_robs:
          type: [integer, 'null']
          minimum: 0
          maximum: 10
          description: The bidding ends after this many robs.
        trust_history:
          type: [boolean, 'null']
          description: A past play that these rules lack is accepted, and listed as assumed.
        players:
          type: [integer, 'null']
          minimum: 2
          maximum: 4
          description: Two play with no 3s or 4s, and bid by `rob` whatever the preset. Four play with
            two decks, and bid by `points`.
        base_handicap:
          type: [integer, 'null']
          minimum: 0
          maximum: 6
          description: With two players, the handicap before any rob.
        wilds:
          type: [integer, 'null']
          minimum: 0
          maximum: 2
          description: How many ranks are wild. `table.wild` names them.
        wilds_alone:
          type: [string, 'null']
          enum: [own, any, null]
          description: Outside chains, whether a body needs one of the play's `own` ranks.
        long_bombs:
          type: [boolean, 'null']
          description: With wilds, a bomb may have 5 to 12 cards.
        bombs_per_deal:
          type: [number, 'null']
          minimum: 0
          maximum: 6
          description: The mean number of fours in the hands as dealt, in a room that does not shuffle.
            0.3 or less is a fair shuffle.
        chain_bombs:
          type: [string, 'null']
          enum: ['off', above_rocket, below_rocket, null]
          description: Whether fours in a row, such as `33334444`, are a bomb, and how it ranks.
        cap_winnings:
          type: [boolean, 'null']
          description: Nobody wins more than their item of `table.balances`.
        low_chains:
          type: [boolean, 'null']
          description: With four players, the ace and the 2 may come under the 3, as in `A2345`.
        consecutive_wings:
          type: [boolean, 'null']
          description: With four players, a plane's pairs must be in a row.
        bomb_quota:
          type: [boolean, 'null']
          description: With four players, a farmer may play one bomb after a pass or a bid of 1, and two
            after a bid of 2. The rocket counts.
        opening_bonus:
          type: [boolean, 'null']
          description: With four players, a first call of 3 wins a base of 4, and loses 3.
        hidden_bottom:
          type: [boolean, 'null']
          description: With four players, the farmers do not see the bottom cards.
      additionalProperties: false
      description: A preset, with any of its options overridden.
    DeclaredPlay:
      type: object
      properties:
        cards: {$ref: '#/components/schemas/Cards'}
        type:
          type: [string, 'null']
          enum: [pass, single, pair, trio, trio_single, trio_pair, straight, pair_chain, plane, plane_singles,
            plane_pairs, four_singles, four_pairs, bomb, rocket, chain_bomb, null]
        rank:
          anyOf:
          - {type: string, maxLength: 32}
          - {type: integer, format: int64, minimum: -999999999999999999, maximum: 999999999999999999}
          - {type: 'null'}
          description: The highest rank of the body, as a standard letter.
        name:
          type: [string, 'null']
          maxLength: 512
          description: Not read. It is allowed so that a play from a reply can be sent back whole.
        length:
          type: [integer, 'null']
          minimum: 0
          maximum: 33
          description: Not read. It is allowed so that a play from a reply can be sent back whole.
        ranks:
          type: [string, 'null']
          maxLength: 512
          description: Not read. It is allowed so that a play from a reply can be sent back whole.
        indices:
          type: [array, 'null']
          items: {type: integer, minimum: 0, maximum: 512}
          minItems: 0
          maxItems: 108
          description: Not read. It is allowed so that a play from a reply can be sent back whole.
        tier:
          type: [string, 'null']
          enum: [soft, hard, mixed, pure, null]
          description: Not read. It is allowed so that a play from a reply can be sent back whole.
        stands_for:
          type: [string, 'null']
          maxLength: 512
          description: All the ranks as they are read, in standard letters.
      required: [cards]
      additionalProperties: false
      description: Cards, and how they are meant where they can be read in several ways.
    Turn:
      type: object
      properties:
        cards: {$ref: '#/components/schemas/Cards'}
        type:
          type: [string, 'null']
          enum: [pass, single, pair, trio, trio_single, trio_pair, straight, pair_chain, plane, plane_singles,
            plane_pairs, four_singles, four_pairs, bomb, rocket, chain_bomb, null]
        rank:
          anyOf:
          - {type: string, maxLength: 32}
          - {type: integer, format: int64, minimum: -999999999999999999, maximum: 999999999999999999}
          - {type: 'null'}
          description: The highest rank of the body, as a standard letter.
        name:
          type: [string, 'null']
          maxLength: 512
          description: Not read. It is allowed so that a play from a reply can be sent back whole.
        length:
          type: [integer, 'null']
          minimum: 0
          maximum: 33
          description: Not read. It is allowed so that a play from a reply can be sent back whole.
        ranks:
          type: [string, 'null']
          maxLength: 512
          description: Not read. It is allowed so that a play from a reply can be sent back whole.
        indices:
          type: [array, 'null']
          items: {type: integer, minimum: 0, maximum: 512}
          minItems: 0
          maxItems: 108
          description: Not read. It is allowed so that a play from a reply can be sent back whole.
        tier:
          type: [string, 'null']
          enum: [soft, hard, mixed, pure, null]
          description: Not read. It is allowed so that a play from a reply can be sent back whole.
        stands_for:
          type: [string, 'null']
          maxLength: 512
          description: All the ranks as they are read, in standard letters.
        seat:
          anyOf:
          - {type: integer, minimum: 0, maximum: 3}
          - type: string
            enum: [landlord, landlord_down, landlord_across, landlord_up, farmer]
          - {type: 'null'}
          description: Who made it. `landlord_down` plays after the landlord, `landlord_up` before, and
            with four players `landlord_across` between those two.
      required: [cards]
      additionalProperties: false
      description: A play or a pass that was made.
    RoomFactor:
      type: object
      properties:
        name: {type: string, maxLength: 64, description: Any text that is not empty. The score gives it
            back.}
        times: {type: integer, minimum: 1, maximum: 100}
        seat:
          type: [integer, 'null']
          minimum: 0
          maximum: 3
          description: 'The one farmer whose stake it raises. Default: it raises everyone''s.'
      required: [name, times]
      additionalProperties: false
      description: A multiplier of the room's own, such as a bonus for the bottom cards.
    Table:
      type: object
      properties:
        landlord:
          type: [integer, 'null']
          minimum: 0
          maximum: 3
          description: 'The landlord''s seat. `calls` decides it. Default: `0`.'
        bottom:
          anyOf:
          - {$ref: '#/components/schemas/Cards'}
          - {type: 'null'}
          description: All the bottom cards. Ignored for a seat that may not see them.
        wild:
          anyOf:
          - {$ref: '#/components/schemas/Cards'}
          - {type: 'null'}
          description: The wild ranks known so far, such as `7` or `59`. Play needs them all.
        shown:
          type: [array, 'null']
          items:
            anyOf:
            - {$ref: '#/components/schemas/Cards'}
            - {type: 'null'}
          minItems: 2
          maxItems: 4
          description: By seat, the cards that it now holds face up, or null.
        first_bidder:
          type: [integer, 'null']
          minimum: 0
          maximum: 3
          description: 'The seat that made the first call. Default: `0`.'
        calls:
          anyOf:
          - type: array
            items:
              anyOf:
              - type: string
                enum: [pass, '1', '2', '3', look, blind, take, rob, double, redouble, super_double]
              - {type: integer, minimum: 0, maximum: 3}
            minItems: 0
            maxItems: 16
          - {type: string, maxLength: 512}
          - {type: 'null'}
          description: 'Every call in order, doubling included: a list, or one string such as `1, pass,
            3`.'
        bid:
          anyOf:
          - {type: integer, minimum: 1, maximum: 3}
          - type: string
            enum: ['1', '2', '3']
          - {type: 'null'}
          description: 'The winning bid, under `points` bidding. Default: `1`.'
        blind:
          type: [boolean, 'null']
          description: The landlord took blind, under `chengdu` bidding.
        forced:
          type: [boolean, 'null']
          description: Everyone passed, and `all_pass` made the first bidder the landlord.
        robs:
          type: [integer, 'null']
          minimum: 0
          maximum: 10
          description: How many times a seat robbed, under `rob` bidding.
        doubled:
          type: [array, 'null']
          items: {type: integer, minimum: 0, maximum: 3}
          minItems: 0
          maxItems: 3
          description: The farmers who doubled.
        redoubled:
          type: [boolean, 'null']
          description: The landlord redoubled.
        doubles:
          type: [array, 'null']
          items:
            type: [integer, 'null']
            minimum: 1
            maximum: 4
          minItems: 2
          maxItems: 4
          description: 'By seat, 1, 2 or 4: its own factor, when `doubling` is `everyone`.'
        factors:
          type: [array, 'null']
          items: {$ref: '#/components/schemas/RoomFactor'}
          minItems: 0
          maxItems: 16
          description: The room's own factors.
        skills:
          type: [array, 'null']
          items:
            type: [number, 'null']
            minimum: 0
            maximum: 10
          minItems: 2
          maxItems: 4
          description: By seat, how well it plays, on the scale of `search.skill`; 0 moves at random.
            Null is a good player who sometimes slips. The item of the seat on turn is ignored.
        balances:
          type: [array, 'null']
          items:
            type: [integer, 'null']
            format: int64
            minimum: 0
            maximum: 9223372036854775807
          minItems: 2
          maxItems: 4
          description: By seat, the most that it can lose, in points, or null for no limit.
        history:
          anyOf:
          - type: array
            items:
              anyOf:
              - {$ref: '#/components/schemas/Cards'}
              - {$ref: '#/components/schemas/Turn'}
            minItems: 0
            maxItems: 432
          - {type: string, maxLength: 16384}
          - {type: 'null'}
          description: Every turn from the landlord's first lead. Passes may be left out where turns name
            their seats. One string is split at line ends or `/`, or else at commas.
        seat:
          type: [integer, 'null']
          minimum: 0
          maximum: 3
          description: 'The seat on turn. Default: the landlord.'
        last_play:
          anyOf:
          - {$ref: '#/components/schemas/Cards'}
          - {$ref: '#/components/schemas/Turn'}
          - {type: 'null'}
          description: The latest play that was not a pass.
        last_seat:
          type: [integer, 'null']
          minimum: 0
          maximum: 3
          description: 'Who made it; `seat` itself means a free lead. Default: the seat before.'
        cards_left:
          type: [array, 'null']
          items:
            type: [integer, 'null']
            minimum: 0
            maximum: 33
          minItems: 2
          maxItems: 4
          description: By seat, how many cards it holds.
        played:
          type: [array, 'null']
          items:
            anyOf:
            - {$ref: '#/components/schemas/Cards'}
            - {type: 'null'}
          minItems: 2
          maxItems: 4
          description: By seat, all that it has played, with `last_play`.
        plays_made:
          type: [array, 'null']
          items:
            type: [integer, 'null']
            minimum: 0
            maximum: 33
          minItems: 2
          maxItems: 4
          description: By seat, its turns that were no pass.
        bombs:
          type: [integer, 'null']
          minimum: 0
          maximum: 27
          description: Bombs played, with `last_play`. The rocket or a chained bomb is one.
        bombs_made:
          type: [array, 'null']
          items:
            type: [integer, 'null']
            minimum: 0
            maximum: 27
          minItems: 2
          maxItems: 4
          description: By seat, its share of `bombs`, for `bomb_quota`.
      additionalProperties: false
      description: |-
        What the seat on turn can see. Every field is optional, and is checked against the rest.

        Give the bidding as `calls` or as its outcome, and the play as `history` or as a snapshot.
        Lists by seat have one item for each hand at the table; `null` stands for one not known.
    Search:
      type: object
      properties:
        level:
          type: [string, 'null']
          enum: [random, instant, normal, deep, null]
          description: 'A fixed amount of work. Default: `normal`.'
        time_ms:
          type: [integer, 'null']
          minimum: 1
          maximum: 10000
          description: 'A ceiling, which includes any wait for a search slot. A suggestion''s first estimate,
            which takes about a millisecond, is always made. Default: `2000`, or `10000` for a whole review.'
        objective:
          type: [string, 'null']
          enum: [score, win, null]
          description: 'Expected points or the chance to win. Default: `score`, or `win` for a solve.'
        seed:
          type: [integer, 'null']
          format: int64
          minimum: 0
          maximum: 9223372036854775807
          description: 'Fixes the search''s random choices. Default: `0`.'
        top:
          type: [integer, 'null']
          minimum: 1
          maximum: 100
          description: 'How many plays to suggest. Default: `3`.'
        skill:
          type: [integer, 'null']
          minimum: 1
          maximum: 10
          description: 'For suggested plays, how well a robot plays. Below the highest, `level` adds no
            search, and the first suggestion is sometimes a beginner''s. Default: `10`.'
      additionalProperties: false
      description: How hard to look, and for what.
    AnalyzeRequest:
      type: object
      properties:
        rules:
          anyOf:
          - type: string
            enum: [classic, casual, chengdu, rob, happy, wild, two_wilds, two_player, no_shuffle, four_player,
              shanghai]
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
          description: 'A preset''s name, or options. Default: `classic`.'
        notation:
          anyOf:
          - type: string
            enum: [standard, douzero, rlcard, botzone, ranks, openspiel]
          - type: object
            minProperties: 1
            maxProperties: 256
            propertyNames: {type: string, maxLength: 32}
            additionalProperties:
              anyOf:
              - {type: string, maxLength: 32}
              - {type: integer, format: int64, minimum: -999999999999999999, maximum: 999999999999999999}
          - {type: 'null'}
          description: 'How cards are written: a name, or a map from each of your own cards, a number
            or a case-sensitive word, to a standard card, as in `{"0": "A", "13": "A", "53": "B"}`. Default:
            `standard`.'
        table:
          anyOf:
          - {$ref: '#/components/schemas/Table'}
          - {type: 'null'}
          description: Absent means a free lead.
        hand: {$ref: '#/components/schemas/Cards', description: The cards that the seat on turn holds
            now.}
        selected:
          anyOf:
          - {$ref: '#/components/schemas/Cards'}
          - {$ref: '#/components/schemas/DeclaredPlay'}
          - {type: 'null'}
          description: The cards that the player has selected.
        kickers:
          type: [string, 'null']
          enum: [all, cheapest, null]
          description: '`cheapest` lists one play per type, length and rank. Default: `all`.'
        search:
          anyOf:
          - {$ref: '#/components/schemas/Search'}
          - {type: 'null'}
        consider:
          type: [array, 'null']
          items:
            anyOf:
            - {$ref: '#/components/schemas/Cards'}
            - {$ref: '#/components/schemas/DeclaredPlay'}
          minItems: 0
          maxItems: 10
          description: Legal plays, or the pass, to search as fully as the best one and answer in `considered`.
        explain:
          type: [boolean, 'null']
          description: Also give each searched play's `line`, and `beliefs` about the other hands.
      required: [hand]
      additionalProperties: false
    ClassifyRequest:
      type: object
      properties:
        rules:
          anyOf:
          - type: string
            enum: [classic, casual, chengdu, rob, happy, wild, two_wilds, two_player, no_shuffle, four_player,
              shanghai]
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
          description: 'A preset''s name, or options. Default: `classic`.'
        notation:
          anyOf:
          - type: string
            enum: [standard, douzero, rlcard, botzone, ranks, openspiel]
          - type: object
            minProperties: 1
            maxProperties: 256
            propertyNames: {type: string, maxLength: 32}
            additionalProperties:
              anyOf:
              - {type: string, maxLength: 32}
              - {type: integer, format: int64, minimum: -999999999999999999, maximum: 999999999999999999}
          - {type: 'null'}
          description: 'How cards are written: a name, or a map from each of your own cards, a number
            or a case-sensitive word, to a standard card, as in `{"0": "A", "13": "A", "53": "B"}`. Default:
            `standard`.'
        table:
          anyOf:
          - {$ref: '#/components/schemas/Table'}
          - {type: 'null'}
          description: Absent means a free lead.
        cards:
          anyOf:
          - {$ref: '#/components/schemas/Cards'}
          - {$ref: '#/components/schemas/DeclaredPlay'}
          description: The cards that the seat on turn would play.
        hand:
          anyOf:
          - {$ref: '#/components/schemas/Cards'}
          - {type: 'null'}
          description: Its whole hand, to learn `in_hand` and the cards' places in it.
      required: [cards]
      additionalProperties: false
    HintsRequest:
      type: object
      properties:
        rules:
          anyOf:
          - type: string
            enum: [classic, casual, chengdu, rob, happy, wild, two_wilds, two_player, no_shuffle, four_player,
              shanghai]
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
          description: 'A preset''s name, or options. Default: `classic`.'
        notation:
          anyOf:
          - type: string
            enum: [standard, douzero, rlcard, botzone, ranks, openspiel]
          - type: object
            minProperties: 1
            maxProperties: 256
            propertyNames: {type: string, maxLength: 32}
            additionalProperties:
              anyOf:
              - {type: string, maxLength: 32}
              - {type: integer, format: int64, minimum: -999999999999999999, maximum: 999999999999999999}
          - {type: 'null'}
          description: 'How cards are written: a name, or a map from each of your own cards, a number
            or a case-sensitive word, to a standard card, as in `{"0": "A", "13": "A", "53": "B"}`. Default:
            `standard`.'
        table:
          anyOf:
          - {$ref: '#/components/schemas/Table'}
          - {type: 'null'}
          description: Absent means a free lead.
        hand: {$ref: '#/components/schemas/Cards', description: The cards that the seat on turn holds
            now.}
        selected:
          anyOf:
          - {$ref: '#/components/schemas/Cards'}
          - {$ref: '#/components/schemas/DeclaredPlay'}
          - {type: 'null'}
          description: The cards that the player has selected.
        kickers:
          type: [string, 'null']
          enum: [all, cheapest, null]
          description: '`cheapest` lists one play per type, length and rank. Default: `all`.'
      required: [hand]
      additionalProperties: false
    ScoreRequest:
      type: object
      properties:
        rules:
          anyOf:
          - type: string
            enum: [classic, casual, chengdu, rob, happy, wild, two_wilds, two_player, no_shuffle, four_player,
              shanghai]
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
          description: 'A preset''s name, or options. Default: `classic`.'
        notation:
          anyOf:
          - type: string
            enum: [standard, douzero, rlcard, botzone, ranks, openspiel]
          - type: object
            minProperties: 1
            maxProperties: 256
            propertyNames: {type: string, maxLength: 32}
            additionalProperties:
              anyOf:
              - {type: string, maxLength: 32}
              - {type: integer, format: int64, minimum: -999999999999999999, maximum: 999999999999999999}
          - {type: 'null'}
          description: 'How cards are written: a name, or a map from each of your own cards, a number
            or a case-sensitive word, to a standard card, as in `{"0": "A", "13": "A", "53": "B"}`. Default:
            `standard`.'
        table:
          anyOf:
          - {$ref: '#/components/schemas/Table'}
          - {type: 'null'}
          description: Absent means a free lead.
      additionalProperties: false
    SuggestRequest:
      type: object
      properties:
        rules:
          anyOf:
          - type: string
            enum: [classic, casual, chengdu, rob, happy, wild, two_wilds, two_player, no_shuffle, four_player,
              shanghai]
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
          description: 'A preset''s name, or options. Default: `classic`.'
        notation:
          anyOf:
          - type: string
            enum: [standard, douzero, rlcard, botzone, ranks, openspiel]
          - type: object
            minProperties: 1
            maxProperties: 256
            propertyNames: {type: string, maxLength: 32}
            additionalProperties:
              anyOf:
              - {type: string, maxLength: 32}
              - {type: integer, format: int64, minimum: -999999999999999999, maximum: 999999999999999999}
          - {type: 'null'}
          description: 'How cards are written: a name, or a map from each of your own cards, a number
            or a case-sensitive word, to a standard card, as in `{"0": "A", "13": "A", "53": "B"}`. Default:
            `standard`.'
        table:
          anyOf:
          - {$ref: '#/components/schemas/Table'}
          - {type: 'null'}
          description: Absent means a free lead.
        hand: {$ref: '#/components/schemas/Cards', description: The cards that the seat on turn holds
            now.}
        search:
          anyOf:
          - {$ref: '#/components/schemas/Search'}
          - {type: 'null'}
        consider:
          type: [array, 'null']
          items:
            anyOf:
            - {$ref: '#/components/schemas/Cards'}
            - {$ref: '#/components/schemas/DeclaredPlay'}
          minItems: 0
          maxItems: 10
          description: Legal plays, or the pass, to search as fully as the best one and answer in `considered`.
        explain:
          type: [boolean, 'null']
          description: Also give each searched play's `line`, and `beliefs` about the other hands.
      required: [hand]
      additionalProperties: false
    SolveRequest:
      type: object
      properties:
        rules:
          anyOf:
          - type: string
            enum: [classic, casual, chengdu, rob, happy, wild, two_wilds, two_player, no_shuffle, four_player,
              shanghai]
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
          description: 'A preset''s name, or options. Default: `classic`.'
        notation:
          anyOf:
          - type: string
            enum: [standard, douzero, rlcard, botzone, ranks, openspiel]
          - type: object
            minProperties: 1
            maxProperties: 256
            propertyNames: {type: string, maxLength: 32}
            additionalProperties:
              anyOf:
              - {type: string, maxLength: 32}
              - {type: integer, format: int64, minimum: -999999999999999999, maximum: 999999999999999999}
          - {type: 'null'}
          description: 'How cards are written: a name, or a map from each of your own cards, a number
            or a case-sensitive word, to a standard card, as in `{"0": "A", "13": "A", "53": "B"}`. Default:
            `standard`.'
        table:
          anyOf:
          - {$ref: '#/components/schemas/Table'}
          - {type: 'null'}
          description: Absent means a free lead.
        search:
          anyOf:
          - {$ref: '#/components/schemas/Search'}
          - {type: 'null'}
        hands:
          type: array
          items: {$ref: '#/components/schemas/Cards'}
          minItems: 2
          maxItems: 4
          description: By seat, as held now.
        every_move:
          type: [boolean, 'null']
          description: Also give a result for each legal move.
      required: [hands]
      additionalProperties: false
    BidRequest:
      type: object
      properties:
        rules:
          anyOf:
          - type: string
            enum: [classic, casual, chengdu, rob, happy, wild, two_wilds, two_player, no_shuffle, four_player,
              shanghai]
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
          description: 'A preset''s name, or options. Default: `classic`.'
        notation:
          anyOf:
          - type: string
            enum: [standard, douzero, rlcard, botzone, ranks, openspiel]
          - type: object
            minProperties: 1
            maxProperties: 256
            propertyNames: {type: string, maxLength: 32}
            additionalProperties:
              anyOf:
              - {type: string, maxLength: 32}
              - {type: integer, format: int64, minimum: -999999999999999999, maximum: 999999999999999999}
          - {type: 'null'}
          description: 'How cards are written: a name, or a map from each of your own cards, a number
            or a case-sensitive word, to a standard card, as in `{"0": "A", "13": "A", "53": "B"}`. Default:
            `standard`.'
        table:
          anyOf:
          - {$ref: '#/components/schemas/Table'}
          - {type: 'null'}
          description: Absent means a free lead.
        search:
          anyOf:
          - {$ref: '#/components/schemas/Search'}
          - {type: 'null'}
        hand:
          anyOf:
          - {$ref: '#/components/schemas/Cards'}
          - {type: 'null'}
          description: The hand of the seat on turn as dealt, with the bottom for a landlord.
      additionalProperties: false
    ReviewRequest:
      type: object
      properties:
        rules:
          anyOf:
          - type: string
            enum: [classic, casual, chengdu, rob, happy, wild, two_wilds, two_player, no_shuffle, four_player,
              shanghai]
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
          description: 'A preset''s name, or options. Default: `classic`.'
        notation:
          anyOf:
          - type: string
            enum: [standard, douzero, rlcard, botzone, ranks, openspiel]
          - type: object
            minProperties: 1
            maxProperties: 256
            propertyNames: {type: string, maxLength: 32}
            additionalProperties:
              anyOf:
              - {type: string, maxLength: 32}
              - {type: integer, format: int64, minimum: -999999999999999999, maximum: 999999999999999999}
          - {type: 'null'}
          description: 'How cards are written: a name, or a map from each of your own cards, a number
            or a case-sensitive word, to a standard card, as in `{"0": "A", "13": "A", "53": "B"}`. Default:
            `standard`.'
        search:
          anyOf:
          - {$ref: '#/components/schemas/Search'}
          - {type: 'null'}
        hands:
          type: array
          items:
            anyOf:
            - {$ref: '#/components/schemas/Cards'}
            - {type: 'null'}
          minItems: 2
          maxItems: 4
          description: By seat, as play began; or as dealt, if the table has `bottom`. Null for one not
            known.
        table: {$ref: '#/components/schemas/Table', description: 'The game, with its `history`. `wild`
            is in the order revealed.'}
      required: [hands, table]
      additionalProperties: false
    DealRequest:
      type: object
      properties:
        rules:
          anyOf:
          - type: string
            enum: [classic, casual, chengdu, rob, happy, wild, two_wilds, two_player, no_shuffle, four_player,
              shanghai]
          - {$ref: '#/components/schemas/RuleOptions'}
          - {type: 'null'}
          description: 'A preset''s name, or options. Default: `classic`.'
        notation:
          anyOf:
          - type: string
            enum: [standard, douzero, rlcard, botzone, ranks, openspiel]
          - type: object
            minProperties: 1
            maxProperties: 256
            propertyNames: {type: string, maxLength: 32}
            additionalProperties:
              anyOf:
              - {type: string, maxLength: 32}
              - {type: integer, format: int64, minimum: -999999999999999999, maximum: 999999999999999999}
          - {type: 'null'}
          description: 'How cards are written: a name, or a map from each of your own cards, a number
            or a case-sensitive word, to a standard card, as in `{"0": "A", "13": "A", "53": "B"}`. Default:
            `standard`.'
        seed:
          type: [integer, 'null']
          format: int64
          minimum: 0
          maximum: 9223372036854775807
          description: 'Fixes the deal. Absent: the system''s secure source is used.'
        previous_first_bidder:
          type: [integer, 'null']
          minimum: 0
          maximum: 3
          description: The last deal's first bidder. The next seat then bids first.
      additionalProperties: false
    LegalForm:
      type: object
      properties:
        player_hand_cards:
          type: string
          maxLength: 512
          description: The hand, in the letters `3456789TJQKA2XD`.
          examples: ['4455557']
        rival_move:
          type: string
          maxLength: 512
          description: The play to beat; empty when leading.
          examples: ['3']
      required: [player_hand_cards]
    PredictForm:
      type: object
      properties:
        player_position:
          type: string
          maxLength: 512
          description: 0 is the landlord, 1 the next seat, 2 the last.
          examples: ['0']
        player_hand_cards:
          type: string
          maxLength: 512
          description: The hand, in the letters `3456789TJQKA2XD`.
          examples: [334445556789TJQKAXD]
        other_hand_cards:
          type: string
          maxLength: 512
          description: Both other hands, merged.
          examples: [3456677788899TTTJJJQQQKKKAAA2222]
        three_landlord_cards:
          type: string
          maxLength: 512
          description: The bottom cards not yet played.
          examples: [AXD]
        card_play_action_seq:
          type: string
          maxLength: 512
          description: Every turn, joined by commas; an empty item is a pass.
          examples: ['3,6,9']
        bomb_num:
          type: string
          maxLength: 8
          description: Bombs played, with the rocket.
          examples: ['0']
        num_cards_left_landlord:
          type: string
          maxLength: 8
          description: How many cards.
          examples: ['19']
        num_cards_left_landlord_down:
          type: string
          maxLength: 8
          description: How many cards.
          examples: ['16']
        num_cards_left_landlord_up:
          type: string
          maxLength: 8
          description: How many cards.
          examples: ['16']
        played_cards_landlord:
          type: string
          maxLength: 512
          description: All that it has played.
          examples: ['3']
        played_cards_landlord_down:
          type: string
          maxLength: 512
          description: All that it has played.
          examples: ['6']
        played_cards_landlord_up:
          type: string
          maxLength: 512
          description: All that it has played.
          examples: ['9']
        last_move_landlord:
          type: string
          maxLength: 512
          description: Its latest turn; read only with no action sequence.
          examples: ['3']
        last_move_landlord_down:
          type: string
          maxLength: 512
          description: Its latest turn; read only with no action sequence.
          examples: ['6']
        last_move_landlord_up:
          type: string
          maxLength: 512
          description: Its latest turn; read only with no action sequence.
          examples: ['9']
      required: [num_cards_left_landlord, num_cards_left_landlord_down, num_cards_left_landlord_up, other_hand_cards,
        player_hand_cards, player_position]
    Cause:
      type: object
      properties:
        pointer: {type: string, description: 'A JSON Pointer into the request, such as `/table/history/4`;
            may be empty.'}
        detail: {type: string, description: 'What is wrong there, and what to change.'}
      required: [detail, pointer]
    Problem:
      type: object
      properties:
        type: {type: string}
        title: {type: string, description: The phrase of the HTTP status.}
        status: {type: integer, minimum: 400, maximum: 599}
        code:
          type: string
          enum: [invalid_json, bad_request, unauthorized, not_found, method_not_allowed, body_too_large,
            invalid_request, unreadable, illegal, impossible, internal_error, busy]
          description: |-
            Stable, and the same in every language. The list may grow.

            - `invalid_json`: 400. The body is not JSON.
            - `bad_request`: 400. A header cannot be honoured. The status may be another 4xx.
            - `unauthorized`: 401. The server asks for an API key, and no valid one was sent.
            - `not_found`: 404. There is no such route.
            - `method_not_allowed`: 405. The route does not take this method; see `Allow`.
            - `body_too_large`: 413. The body is over the size limit.
            - `invalid_request`: 422. A field is unknown, missing, of the wrong type or out of range.
            - `unreadable`: 422. Cards or a call cannot be read, or can be read in two ways.
            - `illegal`: 422. A play, a call or an option is against the rules.
            - `impossible`: 422. The facts given cannot all be true of one game.
            - `internal_error`: 500. The service failed. Its log has the cause, by request id.
            - `busy`: 503. Every search slot is taken. Try again after `Retry-After` seconds.
        detail: {type: string, description: The first of `errors`.}
        errors:
          type: array
          items: {$ref: '#/components/schemas/Cause'}
          maxItems: 20
      required: [code, detail, errors, status, title, type]
      description: An error, as RFC 9457 problem details.
    Play:
      type: object
      properties:
        type:
          type: string
          enum: [pass, single, pair, trio, trio_single, trio_pair, straight, pair_chain, plane, plane_singles,
            plane_pairs, four_singles, four_pairs, bomb, rocket, chain_bomb]
        name: {type: string, description: 'The type, in the language of the reply.'}
        rank:
          type: [string, 'null']
          enum: ['3', '4', '5', '6', '7', '8', '9', T, J, Q, K, A, '2', B, R, null]
          description: The highest rank of the body. Null for a pass.
        length: {type: integer, minimum: 0, maximum: 13, description: How many ranks the body has.}
        ranks: {type: string, description: 'Standard letters from low to high, with no suits.'}
        cards:
          type: array
          items:
            type: [string, integer]
          maxItems: 33
          description: The caller's own cards as they were written, body first.
        indices:
          type: [array, 'null']
          items: {type: integer, minimum: 0, maximum: 107}
          maxItems: 33
          description: The places of `cards` in their hand, counted as parsed. Null if they come from
            none.
        tier:
          type: string
          enum: [soft, hard, mixed, pure]
          description: Of a bomb. The tiers go from low to high.
        stands_for: {type: string, description: 'The ranks as they are read, if a wild is used as another
            rank.'}
      required: [cards, indices, length, name, rank, ranks, type]
      description: A play, or a pass.
    HandAnalysis:
      type: object
      properties:
        ranks: {type: string, description: Standard letters from low to high.}
        play:
          anyOf:
          - {$ref: '#/components/schemas/Play'}
          - {type: 'null'}
          description: The whole hand as one play, if it is one.
        min_plays: {type: integer, minimum: 1, maximum: 33, description: The length of `split`.}
        split:
          type: array
          items: {$ref: '#/components/schemas/Play'}
          maxItems: 33
          description: The fewest plays, with each kind of bomb kept whole.
      required: [min_plays, play, ranks, split]
    Refusal:
      type: object
      properties:
        code:
          type: string
          enum: [not_a_play, banned, kickers_not_allowed, no_bombs_left, wrong_reading, must_lead, passes,
            wrong_type, wrong_length, too_low]
          description: |-
            Stable, and the same in every language. The list may grow.

            - `not_a_play`: The cards form no play.
            - `banned`: These rules ban the play's type.
            - `kickers_not_allowed`: These rules do not allow the play's kickers.
            - `no_bombs_left`: The seat has played as many bombs as its call allows.
            - `wrong_reading`: The cards cannot be read as the type and rank that were declared.
            - `must_lead`: The leader may not pass.
            - `passes`: A pass is allowed, and beats nothing.
            - `wrong_type`: The play is of another type than the one to beat.
            - `wrong_length`: The play is a chain of another length than the one to beat.
            - `too_low`: The play does not rank above the one to beat.
        text: {type: string}
      required: [code, text]
    Assumption:
      type: object
      properties:
        pointer: {type: string, description: The field that would have given it.}
        value: {description: The value that was used.}
        text: {type: string}
      required: [pointer, text, value]
      description: A fact that the result needed, and that was not given.
    Classification:
      type: object
      properties:
        seat: {type: integer, minimum: 0, maximum: 3, description: 'The seat on turn, from whose side
            the results are.'}
        role:
          type: string
          enum: [landlord, farmer]
        valid: {type: boolean, description: The cards form a play. A pass is valid only when there is
            a play to beat.}
        ranks: {type: string, description: 'The cards in standard letters, even if they are no play.'}
        play:
          anyOf:
          - {$ref: '#/components/schemas/Play'}
          - {type: 'null'}
          description: The reading that was declared, or else would be assumed. Without a `hand`, its
            `indices` are places in `cards`.
        readings:
          type: array
          items: {$ref: '#/components/schemas/Play'}
          description: Every play that the cards form, by type and then by rank.
        in_hand: {type: boolean, description: 'With a `hand`: whether it holds these ranks.'}
        beats: {type: boolean, description: Present when there is a play to beat.}
        reason: {$ref: '#/components/schemas/Refusal', description: Present when the cards are not valid
            or do not beat.}
        assumptions:
          type: array
          items: {$ref: '#/components/schemas/Assumption'}
      required: [assumptions, play, ranks, readings, role, seat, valid]
    Hints:
      type: object
      properties:
        seat: {type: integer, minimum: 0, maximum: 3, description: 'The seat on turn, from whose side
            the results are.'}
        role:
          type: string
          enum: [landlord, farmer]
        last_play:
          anyOf:
          - {$ref: '#/components/schemas/Play'}
          - {type: 'null'}
          description: The play to beat. Null on a free lead.
        responses:
          type: array
          items: {$ref: '#/components/schemas/Play'}
          description: In cycle order, with no pass.
        next:
          type: [integer, 'null']
          minimum: 0
          description: The index after `selected`. Null with no responses.
        pass:
          type: string
          enum: [not_allowed, optional, forced]
          description: Whether the seat may pass.
        pass_advised: {type: boolean, description: A teammate holds the trick and should be left with
            it.}
        assumptions:
          type: array
          items: {$ref: '#/components/schemas/Assumption'}
      required: [assumptions, last_play, next, pass, pass_advised, responses, role, seat]
    Factor:
      type: object
      properties:
        reason:
          type: string
          enum: [blind, take, forced_take, rob, double, redouble, super_double, room, bomb, rocket, soft_bomb,
            pure_bomb, long_bomb, chain_bomb, spring, anti_spring]
          description: A bomb that is not on show counts as `bomb`.
        times: {type: integer, format: int64, minimum: 1, description: 'What it multiplies by: two bombs
            give 4.'}
        seats:
          type: array
          items: {type: integer, minimum: 0, maximum: 3}
          maxItems: 4
          description: Every seat, or the farmers whose own stake it raises.
        name: {type: string, description: 'With the reason `room`: its name, as it was given.'}
      required: [reason, seats, times]
    Cut:
      type: object
      properties:
        winner:
          type: string
          enum: [landlord, farmers]
          description: The outcome in which it does.
        seat: {type: integer, minimum: 0, maximum: 3, description: A cut of the landlord's is shared among
            the farmers in proportion.}
        reason:
          type: string
          enum: [balance, cap_winnings]
          description: It cannot pay more, or may not win more.
        balance: {type: integer, format: int64}
        before: {type: integer, format: int64, description: 'What it would have paid or won, after any
            earlier cuts.'}
        after: {type: integer, format: int64, description: Rounding down may leave the landlord's below
            its balance.}
        text: {type: string}
      required: [after, balance, before, reason, seat, text, winner]
      description: A seat's balance lowered what it pays or wins.
    Score:
      type: object
      properties:
        finished: {type: boolean}
        winner:
          type: [string, 'null']
          enum: [landlord, farmers, null]
        base: {type: integer, minimum: 1, maximum: 4, description: 'The winning bid, with any `opening_bonus`
            won.'}
        multiplier: {type: integer, format: int64, minimum: 1, description: 'The one that all seats share,
            after any cap.'}
        factors:
          type: array
          items: {$ref: '#/components/schemas/Factor'}
          description: Before any cap.
        cap:
          type: [integer, 'null']
          format: int64
          minimum: 1
          description: '`max_multiplier`, if it lowered a stake.'
        cuts:
          type: array
          items: {$ref: '#/components/schemas/Cut'}
          description: In the order applied. Until finished, those of each winner.
        scores:
          type: [array, 'null']
          items: {type: integer, format: int64}
          maxItems: 4
          description: Points by seat. Null until finished.
        if_landlord_wins:
          type: array
          items: {type: integer, format: int64}
          maxItems: 4
          description: 'Until finished: points by seat, with no spring.'
        if_farmers_win:
          type: array
          items: {type: integer, format: int64}
          maxItems: 4
          description: 'Until finished: points by seat, with no spring.'
        handicap: {type: integer, minimum: 0, description: 'With two players: the farmer wins on coming
            down to this many cards.'}
        exact: {type: boolean, description: False if a factor had to be assumed.}
        assumptions:
          type: array
          items: {$ref: '#/components/schemas/Assumption'}
      required: [assumptions, base, cap, cuts, exact, factors, finished, multiplier, scores, winner]
    CardCounter:
      type: object
      properties:
        unseen:
          type: object
          additionalProperties: {type: integer, minimum: 0, maximum: 8}
          description: By standard letter, the cards neither in the hand nor known to be played.
        possible_bombs:
          type: array
          items: {type: string}
          description: The ranks of each bomb or chained bomb, or the rocket, that another seat may hold.
        exact: {type: boolean, description: 'Every unseen card is in another hand: all that was played
            is known.'}
      required: [exact, possible_bombs, unseen]
    PlayReason:
      type: object
      properties:
        code:
          type: string
          enum: [goes_out, doubles_sure_win, sure_win, starts_run, lost_anyway, sure_loss, goes_out_next,
            feeds_teammate, blocks_landlord, blocks_farmer, unbeatable, keeps_bomb, fewer_plays, yields_to_teammate,
            keeps_combinations, saves_high_cards, sheds_lowest, only_move, plays_left, nears_handicap,
            feeds_pair, wins_lead_to_feed, blocks_handicap, avoids_pair, stops_opponent, blocks_before_landlord,
            overtakes_to_block, overtakes_to_run, overtakes_for_lead, leads_low_to_teammate, top_of_type,
            draws_out_trump, keeps_way_back, leads_passed_type, returns_teammates_type, leads_chain, carries_low_cards,
            follows_with_spare, denies_free_lead, breaks_bomb, breaks_chain, splits_trumps, raises_stake,
            saves_stake, uses_wild, keeps_wilds, saves_wilds, leaves_to_teammate, teammate_may_go_out,
            harder_to_beat, saves_higher_play, likely_to_hold, wins_more, scores_more]
          description: |-
            Stable, and the same in every language. The list may grow.

            - `goes_out`: The play empties the hand, or takes a farmer down to the handicap.
            - `doubles_sure_win`: A proved win that also collects a bomb, the rocket or a spring. Values: `multiple`.
            - `sure_win`: A proved win, however the unseen cards lie.
            - `starts_run`: A farmer wins however the unseen cards lie, if its teammate keeps out of the way.
            - `lost_anyway`: Every move is proved to lose to best play.
            - `sure_loss`: This move is proved to lose to best play, and another is not.
            - `goes_out_next`: What is left is a single play. Values: `kept`.
            - `feeds_teammate`: A lead of a single that a teammate with one card left may beat. Values: `teammates`.
            - `blocks_landlord`: The landlord has one card left, and the play is not a single that it could beat, or is the highest single held. Values: `opponents`.
            - `blocks_farmer`: The same, for a landlord against a farmer with one card left. Values: `opponents`.
            - `unbeatable`: No opponent can beat the play with any of the unseen cards.
            - `keeps_bomb`: Leaves a bomb or the rocket whole, where another move would break or spend it. Values: `kept`.
            - `fewer_plays`: Leaves fewer plays than another of the best plays. Values: `plays`, `rival`, `rival_plays`.
            - `yields_to_teammate`: A pass that lets a teammate's play stand. Values: `teammates`; sometimes `count`.
            - `keeps_combinations`: A pass, where no answer would shorten the hand's best split.
            - `saves_high_cards`: A pass, where every answer would spend an ace, a 2, a joker or a bomb. Values: `rival`.
            - `sheds_lowest`: Gets rid of the hand's lowest rank, other than as a kicker. Values: `cards`.
            - `only_move`: Nothing else is legal. Values: `last`.
            - `plays_left`: How many plays the hand needs after this move. Values: `plays`.
            - `nears_handicap`: One more play can take this farmer down to the handicap. Values: `count`.
            - `feeds_pair`: A lead of the lowest pair, which a teammate with two cards left may beat. Values: `teammates`.
            - `wins_lead_to_feed`: A bomb or an unbeatable answer to the landlord, which keeps a single that a teammate with one card left may beat. Values: `cards`, `teammates`.
            - `blocks_handicap`: The farmer is one card from the handicap, and cannot beat the play, or it is the highest single held. Values: `opponents`.
            - `avoids_pair`: An opponent has two cards to go, and the hand holds a pair but leads none. Values: `opponents`.
            - `stops_opponent`: Beats an opponent who has at most four cards to go. Values: `opponents`, `count`.
            - `blocks_before_landlord`: The farmer before the landlord plays a single or a pair from 10 to 2, over a teammate or in place of a lower one. Values: `play`, `opponents`; sometimes `teammates`, `last`.
            - `overtakes_to_block`: Any other play over a teammate that raises what the landlord, who is next, must beat. Values: `play`, `opponents`, `teammates`, `last`.
            - `overtakes_to_run`: A play over a teammate that leaves at most two plays, or starts a proved win or a run. Values: `teammates`, `plays`.
            - `overtakes_for_lead`: A play over a teammate that only the next lead speaks for. Values: `teammates`.
            - `leads_low_to_teammate`: The farmer after the landlord leads a single or a pair below 10. Values: `teammates`, `opponents`.
            - `top_of_type`: An opponent can beat it only with a bomb or the rocket.
            - `draws_out_trump`: An opponent can beat it only with a 2, a joker or a bomb. Values: `higher`.
            - `keeps_way_back`: Keeps a higher play of the same type, with at most two ranks out above it. Values: `cards`, `higher`.
            - `leads_passed_type`: Leads a type that an opponent passed on, and has not played since. Values: `type`, `opponents`, `last`.
            - `returns_teammates_type`: Leads the type of the teammate's last lead, other than a single. Values: `teammates`, `type`.
            - `leads_chain`: Leads a straight, a pair chain or a plane. Values: `type`, `count`.
            - `carries_low_cards`: The kickers are the hand's last cards of ranks up to 10. Values: `cards`.
            - `follows_with_spare`: An answer up to the king, with no wild, that shortens the best split. Values: `play`; sometimes `teammates`.
            - `denies_free_lead`: Beats an opponent who would lead next after a pass. Values: `opponents`.
            - `breaks_bomb`: Breaks up a bomb or the rocket, to save plays or for the aim that it names. Values: `broken`; sometimes `plays`, `rival_plays`, `last`, `teammates`, `opponents`.
            - `breaks_chain`: The best play breaks up a straight or a pair chain, for the aim it names. Values: `broken`; sometimes `last`, `teammates`, `opponents`.
            - `splits_trumps`: Answers with one of two or three aces or 2s. Values: `cards`, `count`.
            - `raises_stake`: A bomb that raises what the seat can win, with a chance of at least 80%. Values: `chance`.
            - `saves_stake`: Plays no bomb, where one would raise what the seat can lose and no move has a chance above 15%.
            - `uses_wild`: A wild card completes a chain or a bomb. Values: `type`.
            - `keeps_wilds`: Spends no wild card, where another of the best moves does. Values: `rival`.
            - `saves_wilds`: A pass, where every answer would spend a wild card.
            - `leaves_to_teammate`: A pass on the landlord, with the teammate still to answer. Values: `teammates`.
            - `teammate_may_go_out`: The share of the searched deals in which the teammate's last cards beat the play. Values: `teammates`, `share`.
            - `harder_to_beat`: An opponent can beat it in clearly fewer of the searched deals than another of the best plays. Values: `opponents`, `share`, `rival`, `rival_share`.
            - `saves_higher_play`: It is about as hard to beat as a higher play of its type, which is kept. Values: `play`, `share`, `rival`, `rival_share`.
            - `likely_to_hold`: An opponent can beat it in at most 35% of the searched deals. Values: `opponents`, `share`.
            - `wins_more`: The best move wins more often than the next, by more than their two margins. Values: `chance`, `rival`, `rival_chance`.
            - `scores_more`: The best move has more expected points than one that clearly wins more often. Values: `points`, `rival`, `rival_points`.
        text: {type: string}
        values:
          type: object
          additionalProperties: {}
          description: The cards, seats and figures in `text`, under the keys that its `code` lists. Cards
            are in standard letters. A play in which a wild stands for another rank also has its reading,
            under its key with `_stands_for` added.
      required: [code, text, values]
    Step:
      type: object
      properties:
        seat: {type: integer, minimum: 0, maximum: 3}
        play: {$ref: '#/components/schemas/Play'}
      required: [play, seat]
    Suggestion:
      type: object
      properties:
        play: {$ref: '#/components/schemas/Play'}
        win_probability: {type: number, minimum: 0, maximum: 1, description: The chance that this seat's
            side then wins.}
        expected_score: {type: number, description: This seat's expected points.}
        reasons:
          type: array
          items: {$ref: '#/components/schemas/PlayReason'}
        proof:
          type: [string, 'null']
          enum: [win, loss, null]
          description: '`win` if this seat can force it, however the unseen cards lie and whatever a teammate
            does. `loss` if every layout is lost against best play. Never given from guessed counts.'
        searched: {type: boolean, description: 'If not, the figures are the network''s estimate.'}
        margin:
          type: [number, 'null']
          minimum: 0
          maximum: 1
          description: Half the width of a 95% interval on `win_probability`, from sampling. It is 0 only
            for a proof, and null if the play was not searched.
        line:
          type: array
          items: {$ref: '#/components/schemas/Step'}
          maxItems: 432
          description: 'With `explain`, for a play that was searched or proved to win: the play and the
            likely next turns, 9 at most. For a proved win it is the way out, to the end of the game.'
      required: [expected_score, margin, play, proof, reasons, searched, win_probability]
    Belief:
      type: object
      properties:
        expected:
          type: object
          additionalProperties: {type: number, minimum: 0, maximum: 8}
          description: By standard letter, the mean count of the rank.
        holds:
          type: object
          additionalProperties: {type: number, minimum: 0, maximum: 1}
          description: By standard letter, the chance of at least one.
        bomb: {type: number, minimum: 0, maximum: 1, description: The chance of a bomb or the rocket.}
        known:
          type: array
          items:
            type: [string, integer]
          maxItems: 33
          description: The cards that it surely has, from low to high, as the request wrote them.
        known_ranks: {type: string, description: 'The same in standard letters, with no suits.'}
      required: [bomb, expected, holds, known, known_ranks]
      description: What another seat is likely to hold.
    SearchReport:
      type: object
      properties:
        worlds: {type: integer, minimum: 0, description: Layouts of the unseen cards that were tried.}
        nodes: {type: integer, format: int64, minimum: 0, description: Positions visited.}
        elapsed_ms: {type: number, minimum: 0, description: 'Time spent searching, without any wait for
            a slot.'}
        stopped_by:
          type: string
          enum: [work, proof, time]
          description: Only `time` makes an answer unrepeatable.
      required: [elapsed_ms, nodes, stopped_by, worlds]
    Advice:
      type: object
      properties:
        seat: {type: integer, minimum: 0, maximum: 3, description: 'The seat on turn, from whose side
            the results are.'}
        role:
          type: string
          enum: [landlord, farmer]
        suggestions:
          type: array
          items: {$ref: '#/components/schemas/Suggestion'}
          maxItems: 100
          description: Best first.
        considered:
          type: array
          items: {$ref: '#/components/schemas/Suggestion'}
          maxItems: 11
          description: The plays of `consider` in its order, then a legal `selected` that is not among
            them.
        beliefs:
          type: array
          items:
            anyOf:
            - {$ref: '#/components/schemas/Belief'}
            - {type: 'null'}
          maxItems: 4
          description: 'With `explain`: by seat, and null for one''s own.'
        search: {$ref: '#/components/schemas/SearchReport'}
        assumptions:
          type: array
          items: {$ref: '#/components/schemas/Assumption'}
      required: [assumptions, role, search, seat, suggestions]
    Analysis:
      type: object
      properties:
        seat: {type: integer, minimum: 0, maximum: 3, description: 'The seat on turn, from whose side
            the results are.'}
        role:
          type: string
          enum: [landlord, farmer]
        hand: {$ref: '#/components/schemas/HandAnalysis'}
        selected:
          anyOf:
          - {$ref: '#/components/schemas/Classification'}
          - {type: 'null'}
          description: Null if nothing is selected.
        hints: {$ref: '#/components/schemas/Hints'}
        score: {$ref: '#/components/schemas/Score'}
        counter: {$ref: '#/components/schemas/CardCounter'}
        advice: {$ref: '#/components/schemas/Advice'}
        assumptions:
          type: array
          items: {$ref: '#/components/schemas/Assumption'}
      required: [advice, assumptions, counter, hand, hints, role, score, seat, selected]
    MoveResult:
      type: object
      properties:
        play: {$ref: '#/components/schemas/Play'}
        result:
          type: string
          enum: [win, loss, unknown]
        plays_to_win:
          type: [integer, 'null']
          minimum: 0
          description: How many plays the mover's side makes in its quickest win against the longest defence.
            Passes do not count. Null for any other result, or if the time ran out first.
        score:
          type: [integer, 'null']
          format: int64
          description: 'With objective `score`: the mover''s points.'
      required: [play, plays_to_win, result]
    Solution:
      type: object
      properties:
        seat: {type: integer, minimum: 0, maximum: 3, description: 'The seat on turn, from whose side
            the results are.'}
        role:
          type: string
          enum: [landlord, farmer]
        result:
          type: string
          enum: [win, loss, unknown]
          description: '`unknown` when the time ran out.'
        best:
          anyOf:
          - {$ref: '#/components/schemas/Play'}
          - {type: 'null'}
          description: Null when the result is unknown.
        plays_to_win:
          type: [integer, 'null']
          minimum: 0
          description: How many plays the mover's side makes in its quickest win against the longest defence.
            Passes do not count. Null for any other result, or if the time ran out first.
        line:
          type: array
          items: {$ref: '#/components/schemas/Step'}
          maxItems: 432
          description: Best play to the end.
        moves:
          type: array
          items: {$ref: '#/components/schemas/MoveResult'}
          description: 'With `every_move`: each legal move.'
        moves_listed: {type: string, description: 'With `every_move`: `all`, or `hints` if there are over
            2,000 legal moves, when `moves` holds those of the hint cycle.'}
        scores:
          type: [array, 'null']
          items: {type: integer, format: int64}
          maxItems: 4
          description: 'With objective `score`: points by seat, if proved.'
        search: {$ref: '#/components/schemas/SearchReport'}
        assumptions:
          type: array
          items: {$ref: '#/components/schemas/Assumption'}
      required: [assumptions, best, line, plays_to_win, result, role, search, seat]
    CallReason:
      type: object
      properties:
        code:
          type: string
          enum: [only_call, unseen_hand, likely_win, likely_loss, bid_would_lose, scores_more, wins_more,
            fewer_points, lower_chance, close_call, stake_at_limit, redeal, holds_bombs, holds_wilds,
            strong_trumps, weak_trumps, plays_needed]
          description: |-
            Stable, and the same in every language. The list may grow.

            - `only_call`: Nothing else is legal.
            - `unseen_hand`: The call is made before the hand is seen.
            - `likely_win`: This seat's side wins at least 52% of the sampled deals. Never said of a declined double. Values: `chance`.
            - `likely_loss`: It wins at most 48%. Said of a declined double, or of a bid or double that ranks below a pass. Values: `chance`.
            - `bid_would_lose`: A pass or a look, where the best bolder call wins at most 48%. Values: `rival`, `rival_chance`.
            - `scores_more`: The best call has clearly more expected points than a pass. If it is the pass, than the next. Values: `points`, `rival`, `rival_points`.
            - `wins_more`: The same for the chance to win, if the points are not clearly higher. Values: `chance`, `rival`, `rival_chance`.
            - `fewer_points`: It has clearly fewer expected points than the best call. Values: `points`, `rival`, `rival_points`.
            - `lower_chance`: The same for the chance to win, if the points are not clearly lower. Values: `chance`, `rival`, `rival_chance`.
            - `close_call`: Neither figure clearly tells it from the other call. Values: `rival`.
            - `stake_at_limit`: A cap or a balance leaves a double nothing to change.
            - `redeal`: The call voids the deal.
            - `holds_bombs`: The hand holds a bomb or the rocket. Values: `bombs`.
            - `holds_wilds`: The hand holds two or more cards of the wild ranks known so far. Values: `count`.
            - `strong_trumps`: The hand holds at least half of the six 2s and jokers. Values: `count`, `total`.
            - `weak_trumps`: The hand holds at most one of the six 2s and jokers. Values: `count`, `total`.
            - `plays_needed`: The hand needs at most six plays, for a bid or a double; or at least eight, for a pass. Values: `plays`.
        text: {type: string}
        values:
          type: object
          additionalProperties: {}
          description: The cards, seats and figures in `text`, under the keys that its `code` lists. Cards
            are in standard letters. A play in which a wild stands for another rank also has its reading,
            under its key with `_stands_for` added.
      required: [code, text, values]
    CallSuggestion:
      type: object
      properties:
        call:
          type: string
          enum: [pass, '1', '2', '3', look, blind, take, rob, double, redouble, super_double]
        win_probability: {type: number, minimum: 0, maximum: 1, description: The chance that this seat's
            side then wins.}
        expected_score: {type: number, description: This seat's expected points.}
        reasons:
          type: array
          items: {$ref: '#/components/schemas/CallReason'}
        searched: {type: boolean, description: False for a call that voids the deal.}
        margin:
          type: [number, 'null']
          minimum: 0
          maximum: 1
          description: Half the width of a 95% interval on `win_probability`, from sampling. It is null
            if the call was not searched.
      required: [call, expected_score, margin, reasons, searched, win_probability]
    Bidding:
      type: object
      properties:
        phase:
          type: string
          enum: [bidding, doubling, play, redeal]
        seat:
          type: [integer, 'null']
          minimum: 0
          maximum: 3
          description: The seat on turn. Null after a redeal.
        role:
          type: [string, 'null']
          enum: [landlord, farmer, null]
          description: Null until there is a landlord.
        legal_calls:
          type: array
          items:
            type: string
            enum: [pass, '1', '2', '3', look, blind, take, rob, double, redouble, super_double]
          description: '`pass` first, then from the weakest to the boldest.'
        landlord:
          type: [integer, 'null']
          minimum: 0
          maximum: 3
          description: Null until the bidding has chosen one.
        base: {type: integer, minimum: 1, maximum: 3, description: 'The highest bid so far, and at least
            1.'}
        multiplier: {type: integer, format: int64, minimum: 1, description: 'The one that all seats share,
            from the calls so far.'}
        handicap: {type: integer, minimum: 0, description: 'With two players: the farmer wins on coming
            down to this many cards.'}
        bottom_visible: {type: boolean, description: Every seat may see the bottom cards.}
        suggestions:
          type: array
          items: {$ref: '#/components/schemas/CallSuggestion'}
          description: With a hand, or at `blind` or `look`. Best first.
        search: {$ref: '#/components/schemas/SearchReport'}
      required: [base, bottom_visible, landlord, legal_calls, multiplier, phase, role, seat]
    FaultReason:
      type: object
      properties:
        code:
          type: string
          enum: [misses_sure_win, sure_loss, raises_lost_stake, misses_stake, misses_feed, misses_block,
            overtakes_teammate, gives_up_trick, easier_to_beat, wrecks_bomb, wastes_bomb, wastes_wild,
            wastes_high_cards, more_plays, lower_chance, fewer_points]
          description: |-
            Stable, and the same in every language. The list may grow.

            - `misses_sure_win`: The better move is a proved win, and this one is not. Values: `rival`.
            - `sure_loss`: This move is proved to lose in every layout, and the better one is not.
            - `raises_lost_stake`: A bomb that raises what the seat can lose, with a chance of at most 15%. Values: `chance`.
            - `misses_stake`: Gives up a bomb that would raise what the seat can win, with a chance of at least 80%. Values: `rival`.
            - `misses_feed`: Only the better move feeds a teammate with one or two cards left. Values: `teammates`, `rival`.
            - `misses_block`: Only the better move blocks an opponent. Values: `opponents`, `rival`.
            - `overtakes_teammate`: Beats a teammate's play, where a pass is better. Values: `teammates`.
            - `gives_up_trick`: Passes on an opponent's play, where beating it is better. Values: `opponents`, `rival`.
            - `easier_to_beat`: An opponent can beat it in clearly more of the searched deals. Values: `opponents`, `share`, `rival`, `rival_share`.
            - `wrecks_bomb`: Breaks up a bomb or the rocket that the better move keeps. Values: `broken`.
            - `wastes_bomb`: A bomb or the rocket, where the better move is neither; or a chained bomb, where it is not. Values: `play`.
            - `wastes_wild`: Spends more wild cards. Values: `rival`.
            - `wastes_high_cards`: Spends aces, 2s or a joker that the better move keeps. Values: `cards`, `rival`.
            - `more_plays`: Leaves more plays. Values: `plays`, `rival`, `rival_plays`.
            - `lower_chance`: The search gives it a lower chance to win than the best. Values: `chance`, `rival`, `rival_chance`.
            - `fewer_points`: The search expects fewer points of it than of the best. Values: `points`, `rival`, `rival_points`.
        text: {type: string}
        values:
          type: object
          additionalProperties: {}
          description: The cards, seats and figures in `text`, under the keys that its `code` lists. Cards
            are in standard letters. A play in which a wild stands for another rank also has its reading,
            under its key with `_stands_for` added.
      required: [code, text, values]
    CallReview:
      type: object
      properties:
        seat: {type: integer, minimum: 0, maximum: 3}
        call:
          type: string
          enum: [pass, '1', '2', '3', look, blind, take, rob, double, redouble, super_double]
        best:
          type: [string, 'null']
          enum: [pass, '1', '2', '3', look, blind, take, rob, double, redouble, super_double, null]
          description: The best call from what this seat could see.
        loss:
          type: [number, 'null']
          minimum: 0
          description: What it gave up against `best`, in the objective's unit.
        loss_share:
          type: [number, 'null']
          minimum: 0
          description: '`loss` as a share of the gap between a win and a loss. The verdict goes by it.'
        verdict:
          type: [string, 'null']
          enum: [forced, best, good, unclear, inaccuracy, mistake, blunder, null]
          description: Null if it is not judged.
        win_probability:
          type: [number, 'null']
          minimum: 0
          maximum: 1
          description: The mover's, after its move, from its own view.
        reasons:
          type: array
          items: {$ref: '#/components/schemas/CallReason'}
          description: For `best`.
        why_worse:
          type: array
          items: {$ref: '#/components/schemas/FaultReason'}
          description: For an inaccuracy or worse.
        stopped_by:
          type: string
          enum: [work, proof, time]
      required: [best, call, loss, loss_share, reasons, seat, stopped_by, verdict, why_worse, win_probability]
      description: A call is not judged without the cards that its seat held then, or once time has run
        out.
    OpenHand:
      type: object
      properties:
        before:
          type: string
          enum: [win, loss, unknown]
        after:
          type: string
          enum: [win, loss, unknown]
      required: [after, before]
      description: The result for the mover with every hand open.
    TurnReview:
      type: object
      properties:
        seat: {type: integer, minimum: 0, maximum: 3}
        play: {$ref: '#/components/schemas/Play'}
        best:
          anyOf:
          - {$ref: '#/components/schemas/Play'}
          - {type: 'null'}
          description: The best play from what this seat could see.
        loss:
          type: [number, 'null']
          minimum: 0
          description: What it gave up against `best`, in the objective's unit.
        loss_share:
          type: [number, 'null']
          minimum: 0
          description: '`loss` as a share of the gap between a win and a loss. The verdict goes by it.'
        verdict:
          type: [string, 'null']
          enum: [forced, best, good, unclear, inaccuracy, mistake, blunder, null]
          description: Null if it is not judged.
        win_probability:
          type: [number, 'null']
          minimum: 0
          maximum: 1
          description: The mover's, after its move, from its own view.
        reasons:
          type: array
          items: {$ref: '#/components/schemas/PlayReason'}
          description: For `best`.
        why_worse:
          type: array
          items: {$ref: '#/components/schemas/FaultReason'}
          description: For an inaccuracy or worse.
        open_hand: {$ref: '#/components/schemas/OpenHand'}
        stopped_by:
          type: string
          enum: [work, proof, time]
      required: [best, loss, loss_share, open_hand, play, reasons, seat, stopped_by, verdict, why_worse,
        win_probability]
      description: A turn is not judged without its seat's hand, around a trusted play, or once time is
        up.
    SeatSummary:
      type: object
      properties:
        seat: {type: integer, minimum: 0, maximum: 3}
        decisions: {type: integer, minimum: 0, description: 'Calls and turns that were judged, and not
            forced.'}
        total_loss: {type: number, minimum: 0, description: The sum of their losses.}
        inaccuracies: {type: integer, minimum: 0}
        mistakes: {type: integer, minimum: 0}
        blunders: {type: integer, minimum: 0}
        accuracy:
          type: [number, 'null']
          minimum: 0
          maximum: 1
          description: The mean over its decisions, each from 1 for no loss to 0 for a blunder. Null if
            it has none that is judged.
        costliest_turn:
          type: [integer, 'null']
          minimum: 0
          description: The index of its inaccuracy or worse with the greatest loss.
        skill:
          type: [number, 'null']
          minimum: 0
          maximum: 10
          description: An estimate from its turns, to send back in `table.skills`. Null if none of its
            decisions is a turn.
        skill_interval:
          type: [array, 'null']
          items: {type: number, minimum: 0, maximum: 10}
          minItems: 2
          maxItems: 2
          description: The lowest and the highest skill of a 95% interval.
      required: [accuracy, blunders, costliest_turn, decisions, inaccuracies, mistakes, seat, skill, skill_interval,
        total_loss]
    Review:
      type: object
      properties:
        calls:
          type: array
          items: {$ref: '#/components/schemas/CallReview'}
          maxItems: 16
          description: One for each of the table's.
        turns:
          type: array
          items: {$ref: '#/components/schemas/TurnReview'}
          maxItems: 432
        summary:
          type: array
          items: {$ref: '#/components/schemas/SeatSummary'}
          maxItems: 4
          description: By seat.
        thrown_away_at:
          type: [integer, 'null']
          minimum: 0
          description: The index of the last turn that made an open-hand win a loss.
        score: {$ref: '#/components/schemas/Score'}
        search: {$ref: '#/components/schemas/SearchReport'}
      required: [calls, score, search, summary, thrown_away_at, turns]
    Deal:
      type: object
      properties:
        hands:
          type: array
          items:
            type: array
            items:
              type: [string, integer]
          maxItems: 4
          description: By seat, its cards from low to high.
        bottom:
          type: array
          items:
            type: [string, integer]
        face_up:
          type: [string, integer, 'null']
          description: The card that chose the first bidder, in a first deal.
        first_bidder: {type: integer, minimum: 0, maximum: 3}
        wild: {type: string, description: 'With wild cards: their ranks in standard letters, as `table.wild`
            takes them. The last is revealed once the landlord is fixed, and any other before the bidding.'}
      required: [bottom, face_up, first_bidder, hands]
    Presets:
      type: object
      properties:
        default:
          type: string
          enum: [classic, casual, chengdu, rob, happy, wild, two_wilds, two_player, no_shuffle, four_player,
            shanghai]
        presets:
          type: object
          additionalProperties: {$ref: '#/components/schemas/RuleOptions'}
          description: By name.
      required: [default, presets]
    LegalReply:
      type: object
      properties:
        status:
          type: integer
          enum: [0, 1, 2, 3, 4, 5, 6, 7, -1]
          description: 0 success; 1 bad position; 2 the landlord's hand is not 1-20 cards; 3 a farmer's
            is not 1-17; 4 the hand disagrees with its count; 5 a count is out of range; 6 more than three
            bottom cards; 7 the other hands disagree with their counts; -1 anything else, a busy server
            included.
        message: {type: string}
        legal_action: {type: string, description: 'The plays in hint order, joined by commas, after any
            pass.'}
      required: [message, status]
    PredictReply:
      type: object
      properties:
        status:
          type: integer
          enum: [0, 1, 2, 3, 4, 5, 6, 7, -1]
          description: 0 success; 1 bad position; 2 the landlord's hand is not 1-20 cards; 3 a farmer's
            is not 1-17; 4 the hand disagrees with its count; 5 a count is out of range; 6 more than three
            bottom cards; 7 the other hands disagree with their counts; -1 anything else, a busy server
            included.
        message: {type: string}
        result:
          type: object
          additionalProperties: {type: string}
          description: Up to three plays, each with its expected points. The highest is best.
        win_rates:
          type: object
          additionalProperties: {type: string}
          description: The same plays, each with its chance to win.
      required: [message, status]
    Health:
      type: object
      properties:
        status:
          type: string
          enum: [ok]
        version: {type: string}
        model: {type: string, description: A digest of the weights in use.}
      required: [model, status, version]
  responses:
    Problem400:
      description: The body is not JSON. A header cannot be honoured. The status may be another 4xx.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem401:
      description: The server asks for an API key, and no valid one was sent.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem405:
      description: The route does not take this method; see `Allow`.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem413:
      description: The body is over the size limit.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem422:
      description: A field is unknown, missing, of the wrong type or out of range. Cards or a call cannot
        be read, or can be read in two ways. A play, a call or an option is against the rules. The facts
        given cannot all be true of one game.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem503:
      description: Every search slot is taken. Try again after `Retry-After` seconds.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
      headers:
        Retry-After:
          description: Seconds to wait.
          schema: {type: integer, minimum: 1}
  parameters:
    Language:
      name: Accept-Language
      description: '`zh` gives names, reasons and error details in Chinese. Codes never change.'
      schema:
        type: string
        examples: [zh]
      in: header
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    apiKey: {type: apiKey, in: header, name: X-API-Key}
