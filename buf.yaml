version: v2
modules:
  - path: proto
lint:
  use:
    - STANDARD
  except:
    - SERVICE_SUFFIX # the service is named TicTacToe
breaking:
  use:
    - FILE
