force_eagle:
  timetable: true
  holding_boxes: true
  order_delay: true
  force_orders: true
  free_setup: true
  victory_points: true
