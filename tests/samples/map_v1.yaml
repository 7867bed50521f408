format: ty-env map
version: 1
name: Mühltal

# . clear   w woods   T town   ~ river
terrain: |
  w w . . ~ . . . w w   # 01
   w . . . ~ . . . w w  # 02
  . . . . ~ . T T . .   # 03
   . . . ~ . . T . . .  # 04
  . w . . ~ . . . . .   # 05
   w w . . ~ . . w . .  # 06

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

towns:
  Mühlbach: 0703
hills:
  Hill 180: 0901
rivers:
  Aue: 0501
bridges:
  Old bridge: 0503
banks:
  west bank: 0101
areas:
  meadow: 0905-1006 0805
