// Package engine implements the rules of tic-tac-toe and of similar games on larger boards, such
// as gomoku and renju. Two sides take turns marking the cells of a square board, and the first to
// complete a long enough row, column or diagonal wins.
//
// Except in renju, a move takes constant time. A game's memory use depends on the number of moves
// played and not on the size of the board. The package does no I/O.
package engine
