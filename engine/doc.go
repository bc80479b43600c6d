// Package engine holds the rules of tic-tac-toe and its larger relatives: two
// sides take turns marking the cells of a square board, and the first to make
// a long enough row, column or diagonal wins.
//
// Outside renju a move takes constant time, and a game's memory grows with the moves played,
// whatever the size of the board. The package does no I/O.
package engine
