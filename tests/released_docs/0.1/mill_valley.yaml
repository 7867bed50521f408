format: ty-env map
version: 1
name: Mill valley

terrain: |
  w w . . ~ . . . w w
   w . . . ~ . . . w w
  . . . . ~ . T T . .
   . . . ~ . . T . . .
  . w . . ~ . . . . .
   w w . . ~ . . w . .

heights: |
  2 1 1 . . . . 1 2 2
   1 1 . . . . . 1 1 1
  1 . . . . . . . 1 1
   . . . . . . . . . .
  . . . . . . . . . .
   . . . . . . . . . .

roads:
  - west 0103 0703 0904 1004 east
trails:
  - 0703 0704 0706 south
wadis:
  - 0205/0305 0305/0206 0206/0306

towns: {Millbrook: 0703}
hills: {Hill 180: 0901}
rivers: {Aue: 0501}
bridges: {Old bridge: 0503}
banks: {west bank: 0101}
areas: {meadow: 0905-1006 0805}
