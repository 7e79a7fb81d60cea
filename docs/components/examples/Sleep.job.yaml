components:
  tries: {type: Loop, end: 3}
  pause: {type: Sleep, forEach: tries, seconds: 0.01}
