"Run by the keeper at every start, in the image's folder. It installs this release's bridge unless the
image already has it, then dials out. The file is in chunk format, so it must hold no exclamation mark."
| wanted |
wanted := OSEnvironment current at: 'PHARO_AGENT_BRIDGE_DIGEST'.
(Smalltalk globals at: #PhABridgeDigest ifAbsent: [ nil ]) = wanted ifFalse: [
	Smalltalk globals at: #PhARecorder ifPresent: [ :recorder | Object codeChangeAnnouncer unsubscribe: recorder default ].
	(TonelReader on: FileLocator imageDirectory resolve / 'bridge' fileName: 'PharoAgent-Bridge') version load.
	Smalltalk globals at: #PhABridgeDigest put: wanted ].
(Smalltalk globals at: #PhABridge) start
