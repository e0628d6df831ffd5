"The least that can serve a client: it dials a port, then answers each line of Smalltalk with its printed value."
[ :port |
| socket stream |
socket := Socket newTCP.
socket connectTo: #[ 127 0 0 1 ] port: port.
socket setOption: 'TCP_NODELAY' value: true.
stream := (SocketStream on: socket) noTimeout; yourself.
[ [ [
	| code answer |
	code := stream upTo: Character lf.
	answer := [ (Smalltalk compiler evaluate: code) printString ] on: Error do: [ :error | 'Error: ' , error description ].
	stream nextPutAll: answer; nextPut: Character lf; flush ] repeat ]
	on: NetworkError do: [ socket destroy ] ]
	forkAt: Processor userSchedulingPriority named: 'Bare listener'.
port ]
