"Run by the keeper at every start, in the image's folder. It installs this release's bridge unless the
image already has it, then dials out. The file is in chunk format, so it must hold no exclamation mark."
[
| wanted |
wanted := OSEnvironment current at: 'PHARO_AGENT_BRIDGE_DIGEST'.
(Smalltalk globals at: #PhABridgeDigest ifAbsent: [ nil ]) = wanted ifFalse: [
	| version |
	Smalltalk globals at: #PhARecorder ifPresent: [ :recorder |
		(Object respondsTo: #codeChangeAnnouncer) ifTrue: [ Object codeChangeAnnouncer unsubscribe: recorder default ] ].
	version := ((Smalltalk globals at: #TonelReader) on: FileLocator imageDirectory resolve / 'bridge' fileName: 'PharoAgent-Bridge') version.
	"Monticello would ask before it loads over a bridge that someone has changed."
	version workingCopy modified: false.
	version load.
	Smalltalk globals at: #PhABridgeDigest put: wanted ].
(Smalltalk globals at: #PhABridge) start ]
	on: UnhandledError
	do: [ :error |
		Stdio stderr
			nextPutAll: ('The bridge did not start: ' , error exception description , String lf) utf8Encoded;
			flush.
		Smalltalk exit: 1 ]
