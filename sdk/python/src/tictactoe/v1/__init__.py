"""The generated gRPC stubs of the server's API, for programs that need more than tictactoe.run."""
