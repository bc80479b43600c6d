from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from tictactoe.v1 import tictactoe_pb2 as _tictactoe_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class TournamentFormat(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TOURNAMENT_FORMAT_UNSPECIFIED: _ClassVar[TournamentFormat]
    TOURNAMENT_FORMAT_ROUND_ROBIN: _ClassVar[TournamentFormat]
    TOURNAMENT_FORMAT_SWISS: _ClassVar[TournamentFormat]
    TOURNAMENT_FORMAT_GAUNTLET: _ClassVar[TournamentFormat]
    TOURNAMENT_FORMAT_LADDER: _ClassVar[TournamentFormat]

class TournamentStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TOURNAMENT_STATUS_UNSPECIFIED: _ClassVar[TournamentStatus]
    TOURNAMENT_STATUS_OPEN: _ClassVar[TournamentStatus]
    TOURNAMENT_STATUS_RUNNING: _ClassVar[TournamentStatus]
    TOURNAMENT_STATUS_FINISHED: _ClassVar[TournamentStatus]
    TOURNAMENT_STATUS_CANCELLED: _ClassVar[TournamentStatus]

class EarlyFinish(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    EARLY_FINISH_UNSPECIFIED: _ClassVar[EarlyFinish]
    EARLY_FINISH_BY_ORGANIZER: _ClassVar[EarlyFinish]
    EARLY_FINISH_NO_VALID_PAIRING: _ClassVar[EarlyFinish]
    EARLY_FINISH_TOO_FEW_ENTRANTS: _ClassVar[EarlyFinish]
    EARLY_FINISH_BY_SPRT: _ClassVar[EarlyFinish]

class SprtDecision(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SPRT_DECISION_UNSPECIFIED: _ClassVar[SprtDecision]
    SPRT_DECISION_H0: _ClassVar[SprtDecision]
    SPRT_DECISION_H1: _ClassVar[SprtDecision]

class PairingKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PAIRING_KIND_UNSPECIFIED: _ClassVar[PairingKind]
    PAIRING_KIND_GAMES: _ClassVar[PairingKind]
    PAIRING_KIND_BYE: _ClassVar[PairingKind]
    PAIRING_KIND_MISSED: _ClassVar[PairingKind]
TOURNAMENT_FORMAT_UNSPECIFIED: TournamentFormat
TOURNAMENT_FORMAT_ROUND_ROBIN: TournamentFormat
TOURNAMENT_FORMAT_SWISS: TournamentFormat
TOURNAMENT_FORMAT_GAUNTLET: TournamentFormat
TOURNAMENT_FORMAT_LADDER: TournamentFormat
TOURNAMENT_STATUS_UNSPECIFIED: TournamentStatus
TOURNAMENT_STATUS_OPEN: TournamentStatus
TOURNAMENT_STATUS_RUNNING: TournamentStatus
TOURNAMENT_STATUS_FINISHED: TournamentStatus
TOURNAMENT_STATUS_CANCELLED: TournamentStatus
EARLY_FINISH_UNSPECIFIED: EarlyFinish
EARLY_FINISH_BY_ORGANIZER: EarlyFinish
EARLY_FINISH_NO_VALID_PAIRING: EarlyFinish
EARLY_FINISH_TOO_FEW_ENTRANTS: EarlyFinish
EARLY_FINISH_BY_SPRT: EarlyFinish
SPRT_DECISION_UNSPECIFIED: SprtDecision
SPRT_DECISION_H0: SprtDecision
SPRT_DECISION_H1: SprtDecision
PAIRING_KIND_UNSPECIFIED: PairingKind
PAIRING_KIND_GAMES: PairingKind
PAIRING_KIND_BYE: PairingKind
PAIRING_KIND_MISSED: PairingKind

class Sprt(_message.Message):
    __slots__ = ("elo0", "elo1", "alpha", "beta")
    ELO0_FIELD_NUMBER: _ClassVar[int]
    ELO1_FIELD_NUMBER: _ClassVar[int]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    BETA_FIELD_NUMBER: _ClassVar[int]
    elo0: float
    elo1: float
    alpha: float
    beta: float
    def __init__(self, elo0: _Optional[float] = ..., elo1: _Optional[float] = ..., alpha: _Optional[float] = ..., beta: _Optional[float] = ...) -> None: ...

class TournamentSettings(_message.Message):
    __slots__ = ("rules", "format", "games_per_pairing", "rounds", "concurrency", "openings", "computers", "listed", "manual_rounds", "late_entry", "sprt", "pairing_interval")
    RULES_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    GAMES_PER_PAIRING_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    CONCURRENCY_FIELD_NUMBER: _ClassVar[int]
    OPENINGS_FIELD_NUMBER: _ClassVar[int]
    COMPUTERS_FIELD_NUMBER: _ClassVar[int]
    LISTED_FIELD_NUMBER: _ClassVar[int]
    MANUAL_ROUNDS_FIELD_NUMBER: _ClassVar[int]
    LATE_ENTRY_FIELD_NUMBER: _ClassVar[int]
    SPRT_FIELD_NUMBER: _ClassVar[int]
    PAIRING_INTERVAL_FIELD_NUMBER: _ClassVar[int]
    rules: _tictactoe_pb2.Rules
    format: TournamentFormat
    games_per_pairing: int
    rounds: int
    concurrency: int
    openings: _containers.RepeatedCompositeFieldContainer[Opening]
    computers: _containers.RepeatedScalarFieldContainer[_tictactoe_pb2.ComputerLevel]
    listed: bool
    manual_rounds: bool
    late_entry: bool
    sprt: Sprt
    pairing_interval: _duration_pb2.Duration
    def __init__(self, rules: _Optional[_Union[_tictactoe_pb2.Rules, _Mapping]] = ..., format: _Optional[_Union[TournamentFormat, str]] = ..., games_per_pairing: _Optional[int] = ..., rounds: _Optional[int] = ..., concurrency: _Optional[int] = ..., openings: _Optional[_Iterable[_Union[Opening, _Mapping]]] = ..., computers: _Optional[_Iterable[_Union[_tictactoe_pb2.ComputerLevel, str]]] = ..., listed: bool = ..., manual_rounds: bool = ..., late_entry: bool = ..., sprt: _Optional[_Union[Sprt, _Mapping]] = ..., pairing_interval: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class Opening(_message.Message):
    __slots__ = ("moves",)
    MOVES_FIELD_NUMBER: _ClassVar[int]
    moves: _containers.RepeatedCompositeFieldContainer[_tictactoe_pb2.Cell]
    def __init__(self, moves: _Optional[_Iterable[_Union[_tictactoe_pb2.Cell, _Mapping]]] = ...) -> None: ...

class Tournament(_message.Message):
    __slots__ = ("id", "name", "organizer", "settings", "status", "standings", "finished_game_count", "game_count", "round", "roster", "create_time", "comparisons", "has_roster", "forfeited_game_count", "early_finish", "next_round", "entries_open", "waiting_for_paused")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ORGANIZER_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    STANDINGS_FIELD_NUMBER: _ClassVar[int]
    FINISHED_GAME_COUNT_FIELD_NUMBER: _ClassVar[int]
    GAME_COUNT_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    ROSTER_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    COMPARISONS_FIELD_NUMBER: _ClassVar[int]
    HAS_ROSTER_FIELD_NUMBER: _ClassVar[int]
    FORFEITED_GAME_COUNT_FIELD_NUMBER: _ClassVar[int]
    EARLY_FINISH_FIELD_NUMBER: _ClassVar[int]
    NEXT_ROUND_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_OPEN_FIELD_NUMBER: _ClassVar[int]
    WAITING_FOR_PAUSED_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    organizer: _tictactoe_pb2.Player
    settings: TournamentSettings
    status: TournamentStatus
    standings: _containers.RepeatedCompositeFieldContainer[Standing]
    finished_game_count: int
    game_count: int
    round: int
    roster: _containers.RepeatedCompositeFieldContainer[Place]
    create_time: _timestamp_pb2.Timestamp
    comparisons: _containers.RepeatedCompositeFieldContainer[Comparison]
    has_roster: bool
    forfeited_game_count: int
    early_finish: EarlyFinish
    next_round: int
    entries_open: bool
    waiting_for_paused: bool
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., organizer: _Optional[_Union[_tictactoe_pb2.Player, _Mapping]] = ..., settings: _Optional[_Union[TournamentSettings, _Mapping]] = ..., status: _Optional[_Union[TournamentStatus, str]] = ..., standings: _Optional[_Iterable[_Union[Standing, _Mapping]]] = ..., finished_game_count: _Optional[int] = ..., game_count: _Optional[int] = ..., round: _Optional[int] = ..., roster: _Optional[_Iterable[_Union[Place, _Mapping]]] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., comparisons: _Optional[_Iterable[_Union[Comparison, _Mapping]]] = ..., has_roster: bool = ..., forfeited_game_count: _Optional[int] = ..., early_finish: _Optional[_Union[EarlyFinish, str]] = ..., next_round: _Optional[int] = ..., entries_open: bool = ..., waiting_for_paused: bool = ...) -> None: ...

class Comparison(_message.Message):
    __slots__ = ("player_id", "opponent_id", "wins", "draws", "losses", "pair_counts", "elo", "elo_margin", "los", "llr", "decision", "normalized_elo", "normalized_elo_margin", "llr_lower_bound", "llr_upper_bound", "llr_history")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    OPPONENT_ID_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    DRAWS_FIELD_NUMBER: _ClassVar[int]
    LOSSES_FIELD_NUMBER: _ClassVar[int]
    PAIR_COUNTS_FIELD_NUMBER: _ClassVar[int]
    ELO_FIELD_NUMBER: _ClassVar[int]
    ELO_MARGIN_FIELD_NUMBER: _ClassVar[int]
    LOS_FIELD_NUMBER: _ClassVar[int]
    LLR_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    NORMALIZED_ELO_FIELD_NUMBER: _ClassVar[int]
    NORMALIZED_ELO_MARGIN_FIELD_NUMBER: _ClassVar[int]
    LLR_LOWER_BOUND_FIELD_NUMBER: _ClassVar[int]
    LLR_UPPER_BOUND_FIELD_NUMBER: _ClassVar[int]
    LLR_HISTORY_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    opponent_id: str
    wins: int
    draws: int
    losses: int
    pair_counts: _containers.RepeatedScalarFieldContainer[int]
    elo: float
    elo_margin: float
    los: float
    llr: float
    decision: SprtDecision
    normalized_elo: float
    normalized_elo_margin: float
    llr_lower_bound: float
    llr_upper_bound: float
    llr_history: _containers.RepeatedCompositeFieldContainer[LlrPoint]
    def __init__(self, player_id: _Optional[str] = ..., opponent_id: _Optional[str] = ..., wins: _Optional[int] = ..., draws: _Optional[int] = ..., losses: _Optional[int] = ..., pair_counts: _Optional[_Iterable[int]] = ..., elo: _Optional[float] = ..., elo_margin: _Optional[float] = ..., los: _Optional[float] = ..., llr: _Optional[float] = ..., decision: _Optional[_Union[SprtDecision, str]] = ..., normalized_elo: _Optional[float] = ..., normalized_elo_margin: _Optional[float] = ..., llr_lower_bound: _Optional[float] = ..., llr_upper_bound: _Optional[float] = ..., llr_history: _Optional[_Iterable[_Union[LlrPoint, _Mapping]]] = ...) -> None: ...

class LlrPoint(_message.Message):
    __slots__ = ("pair_count", "llr")
    PAIR_COUNT_FIELD_NUMBER: _ClassVar[int]
    LLR_FIELD_NUMBER: _ClassVar[int]
    pair_count: int
    llr: float
    def __init__(self, pair_count: _Optional[int] = ..., llr: _Optional[float] = ...) -> None: ...

class Standing(_message.Message):
    __slots__ = ("player", "rank", "points", "wins", "draws", "losses", "tie_break", "elo", "elo_margin", "withdrawn", "present", "game_id", "removed", "paused", "timeouts", "illegal_moves", "program_failures", "rating", "rating_deviation", "previous_player_id", "game_player_id", "has_opponent", "has_bye", "ruling_count", "forfeit_wins", "forfeit_losses", "provisional", "paused_for_timeouts")
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    DRAWS_FIELD_NUMBER: _ClassVar[int]
    LOSSES_FIELD_NUMBER: _ClassVar[int]
    TIE_BREAK_FIELD_NUMBER: _ClassVar[int]
    ELO_FIELD_NUMBER: _ClassVar[int]
    ELO_MARGIN_FIELD_NUMBER: _ClassVar[int]
    WITHDRAWN_FIELD_NUMBER: _ClassVar[int]
    PRESENT_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    TIMEOUTS_FIELD_NUMBER: _ClassVar[int]
    ILLEGAL_MOVES_FIELD_NUMBER: _ClassVar[int]
    PROGRAM_FAILURES_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    RATING_DEVIATION_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    GAME_PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    HAS_OPPONENT_FIELD_NUMBER: _ClassVar[int]
    HAS_BYE_FIELD_NUMBER: _ClassVar[int]
    RULING_COUNT_FIELD_NUMBER: _ClassVar[int]
    FORFEIT_WINS_FIELD_NUMBER: _ClassVar[int]
    FORFEIT_LOSSES_FIELD_NUMBER: _ClassVar[int]
    PROVISIONAL_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FOR_TIMEOUTS_FIELD_NUMBER: _ClassVar[int]
    player: _tictactoe_pb2.Player
    rank: int
    points: float
    wins: int
    draws: int
    losses: int
    tie_break: float
    elo: float
    elo_margin: float
    withdrawn: bool
    present: bool
    game_id: str
    removed: bool
    paused: bool
    timeouts: int
    illegal_moves: int
    program_failures: int
    rating: float
    rating_deviation: float
    previous_player_id: str
    game_player_id: str
    has_opponent: bool
    has_bye: bool
    ruling_count: int
    forfeit_wins: int
    forfeit_losses: int
    provisional: bool
    paused_for_timeouts: bool
    def __init__(self, player: _Optional[_Union[_tictactoe_pb2.Player, _Mapping]] = ..., rank: _Optional[int] = ..., points: _Optional[float] = ..., wins: _Optional[int] = ..., draws: _Optional[int] = ..., losses: _Optional[int] = ..., tie_break: _Optional[float] = ..., elo: _Optional[float] = ..., elo_margin: _Optional[float] = ..., withdrawn: bool = ..., present: bool = ..., game_id: _Optional[str] = ..., removed: bool = ..., paused: bool = ..., timeouts: _Optional[int] = ..., illegal_moves: _Optional[int] = ..., program_failures: _Optional[int] = ..., rating: _Optional[float] = ..., rating_deviation: _Optional[float] = ..., previous_player_id: _Optional[str] = ..., game_player_id: _Optional[str] = ..., has_opponent: bool = ..., has_bye: bool = ..., ruling_count: _Optional[int] = ..., forfeit_wins: _Optional[int] = ..., forfeit_losses: _Optional[int] = ..., provisional: bool = ..., paused_for_timeouts: bool = ...) -> None: ...

class Place(_message.Message):
    __slots__ = ("name", "entry_code", "player_id", "external_id")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ENTRY_CODE_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    EXTERNAL_ID_FIELD_NUMBER: _ClassVar[int]
    name: str
    entry_code: str
    player_id: str
    external_id: str
    def __init__(self, name: _Optional[str] = ..., entry_code: _Optional[str] = ..., player_id: _Optional[str] = ..., external_id: _Optional[str] = ...) -> None: ...

class TournamentGame(_message.Message):
    __slots__ = ("game", "round", "ruling", "x_rating", "o_rating")
    GAME_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    RULING_FIELD_NUMBER: _ClassVar[int]
    X_RATING_FIELD_NUMBER: _ClassVar[int]
    O_RATING_FIELD_NUMBER: _ClassVar[int]
    game: _tictactoe_pb2.Game
    round: int
    ruling: _tictactoe_pb2.GameStatus
    x_rating: float
    o_rating: float
    def __init__(self, game: _Optional[_Union[_tictactoe_pb2.Game, _Mapping]] = ..., round: _Optional[int] = ..., ruling: _Optional[_Union[_tictactoe_pb2.GameStatus, str]] = ..., x_rating: _Optional[float] = ..., o_rating: _Optional[float] = ...) -> None: ...

class RatingPoint(_message.Message):
    __slots__ = ("game_count", "rating", "rating_deviation", "time")
    GAME_COUNT_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    RATING_DEVIATION_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    game_count: int
    rating: float
    rating_deviation: float
    time: _timestamp_pb2.Timestamp
    def __init__(self, game_count: _Optional[int] = ..., rating: _Optional[float] = ..., rating_deviation: _Optional[float] = ..., time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Pairing(_message.Message):
    __slots__ = ("round", "kind", "entrants", "scored_game_count", "unscored_game_count", "live_game_count", "forfeited_game_count", "ruling_count", "first_game_id")
    ROUND_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    SCORED_GAME_COUNT_FIELD_NUMBER: _ClassVar[int]
    UNSCORED_GAME_COUNT_FIELD_NUMBER: _ClassVar[int]
    LIVE_GAME_COUNT_FIELD_NUMBER: _ClassVar[int]
    FORFEITED_GAME_COUNT_FIELD_NUMBER: _ClassVar[int]
    RULING_COUNT_FIELD_NUMBER: _ClassVar[int]
    FIRST_GAME_ID_FIELD_NUMBER: _ClassVar[int]
    round: int
    kind: PairingKind
    entrants: _containers.RepeatedCompositeFieldContainer[PairingEntrant]
    scored_game_count: int
    unscored_game_count: int
    live_game_count: int
    forfeited_game_count: int
    ruling_count: int
    first_game_id: str
    def __init__(self, round: _Optional[int] = ..., kind: _Optional[_Union[PairingKind, str]] = ..., entrants: _Optional[_Iterable[_Union[PairingEntrant, _Mapping]]] = ..., scored_game_count: _Optional[int] = ..., unscored_game_count: _Optional[int] = ..., live_game_count: _Optional[int] = ..., forfeited_game_count: _Optional[int] = ..., ruling_count: _Optional[int] = ..., first_game_id: _Optional[str] = ...) -> None: ...

class PairingEntrant(_message.Message):
    __slots__ = ("player_id", "points", "forfeited")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    FORFEITED_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    points: float
    forfeited: bool
    def __init__(self, player_id: _Optional[str] = ..., points: _Optional[float] = ..., forfeited: bool = ...) -> None: ...

class CreateTournamentRequest(_message.Message):
    __slots__ = ("name", "settings", "roster", "request_id", "places")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    ROSTER_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    name: str
    settings: TournamentSettings
    roster: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    places: _containers.RepeatedCompositeFieldContainer[Place]
    def __init__(self, name: _Optional[str] = ..., settings: _Optional[_Union[TournamentSettings, _Mapping]] = ..., roster: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ..., places: _Optional[_Iterable[_Union[Place, _Mapping]]] = ...) -> None: ...

class CreateTournamentResponse(_message.Message):
    __slots__ = ("tournament",)
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    tournament: Tournament
    def __init__(self, tournament: _Optional[_Union[Tournament, _Mapping]] = ...) -> None: ...

class JoinTournamentRequest(_message.Message):
    __slots__ = ("tournament_id", "entry_code")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ENTRY_CODE_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    entry_code: str
    def __init__(self, tournament_id: _Optional[str] = ..., entry_code: _Optional[str] = ...) -> None: ...

class JoinTournamentResponse(_message.Message):
    __slots__ = ("tournament",)
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    tournament: Tournament
    def __init__(self, tournament: _Optional[_Union[Tournament, _Mapping]] = ...) -> None: ...

class LeaveTournamentRequest(_message.Message):
    __slots__ = ("tournament_id", "player_id")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    player_id: str
    def __init__(self, tournament_id: _Optional[str] = ..., player_id: _Optional[str] = ...) -> None: ...

class LeaveTournamentResponse(_message.Message):
    __slots__ = ("tournament",)
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    tournament: Tournament
    def __init__(self, tournament: _Optional[_Union[Tournament, _Mapping]] = ...) -> None: ...

class PauseEntrantRequest(_message.Message):
    __slots__ = ("tournament_id", "player_id", "paused")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    player_id: str
    paused: bool
    def __init__(self, tournament_id: _Optional[str] = ..., player_id: _Optional[str] = ..., paused: bool = ...) -> None: ...

class PauseEntrantResponse(_message.Message):
    __slots__ = ("tournament",)
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    tournament: Tournament
    def __init__(self, tournament: _Optional[_Union[Tournament, _Mapping]] = ...) -> None: ...

class StartTournamentRequest(_message.Message):
    __slots__ = ("tournament_id", "round")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    round: int
    def __init__(self, tournament_id: _Optional[str] = ..., round: _Optional[int] = ...) -> None: ...

class StartTournamentResponse(_message.Message):
    __slots__ = ("tournament",)
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    tournament: Tournament
    def __init__(self, tournament: _Optional[_Union[Tournament, _Mapping]] = ...) -> None: ...

class SetResultRequest(_message.Message):
    __slots__ = ("tournament_id", "game_id", "result")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    game_id: str
    result: _tictactoe_pb2.GameStatus
    def __init__(self, tournament_id: _Optional[str] = ..., game_id: _Optional[str] = ..., result: _Optional[_Union[_tictactoe_pb2.GameStatus, str]] = ...) -> None: ...

class SetResultResponse(_message.Message):
    __slots__ = ("tournament",)
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    tournament: Tournament
    def __init__(self, tournament: _Optional[_Union[Tournament, _Mapping]] = ...) -> None: ...

class FinishTournamentRequest(_message.Message):
    __slots__ = ("tournament_id",)
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    def __init__(self, tournament_id: _Optional[str] = ...) -> None: ...

class FinishTournamentResponse(_message.Message):
    __slots__ = ("tournament",)
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    tournament: Tournament
    def __init__(self, tournament: _Optional[_Union[Tournament, _Mapping]] = ...) -> None: ...

class CancelTournamentRequest(_message.Message):
    __slots__ = ("tournament_id",)
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    def __init__(self, tournament_id: _Optional[str] = ...) -> None: ...

class CancelTournamentResponse(_message.Message):
    __slots__ = ("tournament",)
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    tournament: Tournament
    def __init__(self, tournament: _Optional[_Union[Tournament, _Mapping]] = ...) -> None: ...

class GetTournamentRequest(_message.Message):
    __slots__ = ("tournament_id",)
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    def __init__(self, tournament_id: _Optional[str] = ...) -> None: ...

class GetTournamentResponse(_message.Message):
    __slots__ = ("tournament",)
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    tournament: Tournament
    def __init__(self, tournament: _Optional[_Union[Tournament, _Mapping]] = ...) -> None: ...

class WatchTournamentRequest(_message.Message):
    __slots__ = ("tournament_id", "heartbeat")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    HEARTBEAT_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    heartbeat: _duration_pb2.Duration
    def __init__(self, tournament_id: _Optional[str] = ..., heartbeat: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class WatchTournamentResponse(_message.Message):
    __slots__ = ("tournament", "heartbeat")
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    HEARTBEAT_FIELD_NUMBER: _ClassVar[int]
    tournament: Tournament
    heartbeat: _tictactoe_pb2.Heartbeat
    def __init__(self, tournament: _Optional[_Union[Tournament, _Mapping]] = ..., heartbeat: _Optional[_Union[_tictactoe_pb2.Heartbeat, _Mapping]] = ...) -> None: ...

class ListTournamentsRequest(_message.Message):
    __slots__ = ("mine", "page_size", "page_token")
    MINE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    mine: bool
    page_size: int
    page_token: str
    def __init__(self, mine: bool = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListTournamentsResponse(_message.Message):
    __slots__ = ("tournaments", "next_page_token")
    TOURNAMENTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tournaments: _containers.RepeatedCompositeFieldContainer[Tournament]
    next_page_token: str
    def __init__(self, tournaments: _Optional[_Iterable[_Union[Tournament, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListTournamentGamesRequest(_message.Message):
    __slots__ = ("tournament_id", "player_id", "unfinished", "page_size", "page_token", "opponent_id", "game_id", "newest_first")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    UNFINISHED_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    OPPONENT_ID_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    NEWEST_FIRST_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    player_id: str
    unfinished: bool
    page_size: int
    page_token: str
    opponent_id: str
    game_id: str
    newest_first: bool
    def __init__(self, tournament_id: _Optional[str] = ..., player_id: _Optional[str] = ..., unfinished: bool = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., opponent_id: _Optional[str] = ..., game_id: _Optional[str] = ..., newest_first: bool = ...) -> None: ...

class ListTournamentGamesResponse(_message.Message):
    __slots__ = ("games", "next_page_token")
    GAMES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[TournamentGame]
    next_page_token: str
    def __init__(self, games: _Optional[_Iterable[_Union[TournamentGame, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListTournamentPairingsRequest(_message.Message):
    __slots__ = ("tournament_id", "player_id", "page_size", "page_token")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    player_id: str
    page_size: int
    page_token: str
    def __init__(self, tournament_id: _Optional[str] = ..., player_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListTournamentPairingsResponse(_message.Message):
    __slots__ = ("pairings", "next_page_token")
    PAIRINGS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    pairings: _containers.RepeatedCompositeFieldContainer[Pairing]
    next_page_token: str
    def __init__(self, pairings: _Optional[_Iterable[_Union[Pairing, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetRatingHistoryRequest(_message.Message):
    __slots__ = ("tournament_id", "player_id")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    player_id: str
    def __init__(self, tournament_id: _Optional[str] = ..., player_id: _Optional[str] = ...) -> None: ...

class GetRatingHistoryResponse(_message.Message):
    __slots__ = ("points",)
    POINTS_FIELD_NUMBER: _ClassVar[int]
    points: _containers.RepeatedCompositeFieldContainer[RatingPoint]
    def __init__(self, points: _Optional[_Iterable[_Union[RatingPoint, _Mapping]]] = ...) -> None: ...
