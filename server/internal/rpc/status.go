package rpc

import (
	"context"
	"errors"
	"strings"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/protoadapt"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/feed"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/lobby"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournaments"
)

// errorStatuses maps each error that needs no further details to the code and reason that the API defines for it.
var errorStatuses = []struct {
	err    error
	code   codes.Code
	reason pb.ErrorReason
}{
	{players.ErrInvalidToken, codes.Unauthenticated, pb.ErrorReason_ERROR_REASON_INVALID_TOKEN},
	{store.ErrPlayerDeleted, codes.Unauthenticated, pb.ErrorReason_ERROR_REASON_INVALID_TOKEN},
	{admit.ErrSecret, codes.Unauthenticated, pb.ErrorReason_ERROR_REASON_INVALID_TOKEN},
	{errNoComputer, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_COMPUTER_DISABLED},
	{admit.ErrSignupCode, codes.PermissionDenied, pb.ErrorReason_ERROR_REASON_INVALID_SIGNUP_CODE},
	{games.ErrNotFound, codes.NotFound, pb.ErrorReason_ERROR_REASON_GAME_NOT_FOUND},
	{match.ErrNotYourSeat, codes.PermissionDenied, pb.ErrorReason_ERROR_REASON_NOT_YOUR_SEAT},
	{engine.ErrOffBoard, codes.InvalidArgument, pb.ErrorReason_ERROR_REASON_INVALID_COORDINATES},
	{engine.ErrGameOver, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_GAME_OVER},
	{lobby.ErrCanceled, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_GAME_OVER},
	{match.ErrWaiting, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_WAITING_FOR_OPPONENT},
	{match.ErrWrongPhase, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_WRONG_PHASE},
	{match.ErrStaleMove, codes.Aborted, pb.ErrorReason_ERROR_REASON_STALE_MOVE},
	{engine.ErrOutOfTurn, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_NOT_YOUR_TURN},
	{engine.ErrOccupied, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_CELL_OCCUPIED},
	{engine.ErrForbidden, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_FORBIDDEN_MOVE},
	{match.ErrGameFull, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_GAME_FULL},
	{match.ErrStarted, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_GAME_FULL},
	{match.ErrNotFinished, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_GAME_NOT_FINISHED},
	{match.ErrAnalysisNotAllowed, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_GAME_NOT_FINISHED},
	{match.ErrNoDrawOffer, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_NO_DRAW_OFFER},
	{games.ErrUnknownVersion, codes.OutOfRange, pb.ErrorReason_ERROR_REASON_UNKNOWN_VERSION},
	{tournaments.ErrNotFound, codes.NotFound, pb.ErrorReason_ERROR_REASON_TOURNAMENT_NOT_FOUND},
	{tournament.ErrNotOrganizer, codes.PermissionDenied, pb.ErrorReason_ERROR_REASON_NOT_ORGANIZER},
	{tournament.ErrEntriesClosed, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_ENTRIES_CLOSED},
	{tournament.ErrEntryCode, codes.PermissionDenied, pb.ErrorReason_ERROR_REASON_INVALID_ENTRY_CODE},
	{tournament.ErrNameTaken, codes.AlreadyExists, pb.ErrorReason_ERROR_REASON_NAME_TAKEN},
	{tournament.ErrTooFewEntrants, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_TOO_FEW_ENTRANTS},
	{tournament.ErrRoundNotOver, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_GAME_NOT_FINISHED},
	{tournament.ErrNotStarted, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_TOURNAMENT_NOT_STARTED},
	{tournament.ErrNotEntrant, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_NOT_AN_ENTRANT},
	{tournament.ErrGameNotFound, codes.NotFound, pb.ErrorReason_ERROR_REASON_GAME_NOT_FOUND},
	{tournament.ErrGameNotOver, codes.FailedPrecondition, pb.ErrorReason_ERROR_REASON_GAME_NOT_FINISHED},
	{feed.ErrBehind, codes.Unavailable, pb.ErrorReason_ERROR_REASON_TRY_AGAIN},
	{jobs.ErrStopping, codes.Unavailable, pb.ErrorReason_ERROR_REASON_TRY_AGAIN},
}

// invalidFields maps each error of another package that means an invalid request to the field at fault.
var invalidFields = []struct {
	err   error
	field string
}{
	{names.ErrInvalid, "name"},
	{match.ErrMoveNumberRequired, "move_number"},
	{match.ErrUnknownRematch, "replaces_game_id"},
	{tournament.ErrWrongFormat, "tournament_id"},
	{players.ErrSecretUsed, "retry_secret"},
}

// StatusOf returns the status to send to the caller for an error. It returns nil for an internal error, whose details
// must not be revealed to the caller.
func StatusOf(err error) *status.Status {
	// The text of a store error is meant for operators, so callers get a fixed message instead.
	if errors.Is(err, store.ErrNewer) {
		return newStatus(codes.Unavailable, pb.ErrorReason_ERROR_REASON_TRY_AGAIN,
			"this server's release is older than its database; try again to reach an upgraded server")
	}
	if errors.Is(err, store.ErrUnavailable) {
		return newStatus(codes.Unavailable, pb.ErrorReason_ERROR_REASON_TRY_AGAIN,
			"the server cannot reach its database; try again")
	}
	if errors.Is(err, store.ErrDamaged) {
		return newStatus(codes.DataLoss, pb.ErrorReason_ERROR_REASON_DAMAGED,
			"the requested data is damaged in the server's database; see the server log for details")
	}
	if errors.Is(err, players.ErrOwnerDeleted) {
		info := errorInfo(pb.ErrorReason_ERROR_REASON_INVALID_TOKEN)
		info.Metadata = map[string]string{"player_deleted": "true"}
		s, _ := status.New(codes.Unauthenticated, err.Error()).WithDetails(info) // This fails only for codes.OK.
		return s
	}
	for _, r := range invalidFields {
		if errors.Is(err, r.err) {
			return invalidFieldStatus(r.field, err)
		}
	}
	if e, ok := errors.AsType[*fieldError](err); ok {
		return invalidFieldStatus(e.field, err)
	}
	if e, ok := errors.AsType[*admit.Error](err); ok {
		reason := pb.ErrorReason_ERROR_REASON_RATE_LIMITED
		if e.IsQuota {
			reason = pb.ErrorReason_ERROR_REASON_QUOTA_EXCEEDED
		}
		retry := &errdetails.RetryInfo{RetryDelay: durationpb.New(e.RetryAfter)}
		return newStatus(codes.ResourceExhausted, reason, e.Error(), retry)
	}
	for _, r := range errorStatuses {
		if errors.Is(err, r.err) {
			return newStatus(r.code, r.reason, err.Error())
		}
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return status.FromContextError(err)
	}
	if s, ok := status.FromError(err); ok { // An error from the transport is already a status.
		return s
	}
	return nil
}

func invalidFieldStatus(field string, err error) *status.Status {
	violation := &errdetails.BadRequest{
		FieldViolations: []*errdetails.BadRequest_FieldViolation{{Field: field, Description: err.Error()}},
	}
	return newStatus(codes.InvalidArgument, pb.ErrorReason_ERROR_REASON_INVALID_FIELD, err.Error(), violation)
}

func newStatus(code codes.Code, reason pb.ErrorReason, message string, more ...protoadapt.MessageV1) *status.Status {
	details := append([]protoadapt.MessageV1{errorInfo(reason)}, more...)
	s, _ := status.New(code, message).WithDetails(details...) // This fails only for codes.OK.
	return s
}

func errorInfo(reason pb.ErrorReason) *errdetails.ErrorInfo {
	return &errdetails.ErrorInfo{Domain: "tictactoe.v1", Reason: strings.TrimPrefix(reason.String(), "ERROR_REASON_")}
}

// ReasonTrailer is the name of the trailer that carries an error's reason, so that clients do not have to decode the
// status details.
const ReasonTrailer = "error-reason"

// Trailer returns the trailer metadata for a status: a copy of the reason and metadata in its ErrorInfo.
func Trailer(s *status.Status) metadata.MD {
	info := errorInfoOf(s)
	if info == nil {
		return nil
	}
	md := metadata.Pairs(ReasonTrailer, info.GetReason())
	for key, value := range info.GetMetadata() {
		md.Set(strings.ReplaceAll(key, "_", "-"), value)
	}
	return md
}

// reasonOf returns the reason in a status. It returns ERROR_REASON_UNSPECIFIED if s is nil or has no reason.
func reasonOf(s *status.Status) pb.ErrorReason {
	return pb.ErrorReason(pb.ErrorReason_value["ERROR_REASON_"+errorInfoOf(s).GetReason()])
}

// errorInfoOf returns the ErrorInfo in a status. It returns nil if s is nil or has none.
func errorInfoOf(s *status.Status) *errdetails.ErrorInfo {
	for _, detail := range s.Details() {
		if info, ok := detail.(*errdetails.ErrorInfo); ok {
			return info
		}
	}
	return nil
}
