// The robot, to scale, drawn in its own frame: x forward and y to the left.

const TYRE_MM = 7;
const BEAM_REACH_MM = 400;
const BEAM_SPREAD = Math.tan((4 * Math.PI) / 180);

function drawRobot(pen, run, pose) {
  pen.save();
  pen.translate(pose.x, pose.y);
  pen.rotate(pose.heading);
  drawBody(pen, run.robot);
  run.sensors.forEach((sensor, number) => drawBeam(pen, sensor, pose[`range${number}`]));
  pen.restore();
}

function drawBody(pen, robot) {
  const { nose_mm: nose, tail_mm: tail, chamfer_mm: chamfer, wheel_mm: wheel } = robot;
  const side = robot.width_mm / 2;
  const left = [[-tail, side], [nose - chamfer, side], [nose, side - chamfer]];
  const outline = [...left, ...left.map(([x, y]) => [x, -y]).reverse(), left[0]];
  pen.shadowColor = "#000";
  pen.shadowBlur = 12;
  fill(pen, outline, colour("robot"));
  pen.shadowBlur = 0;
  stroke(pen, outline, colour("route"), 2);

  const tyre = robot.across_tyres_mm / 2;
  pen.beginPath();
  for (const y of [-tyre, tyre - TYRE_MM]) pen.roundRect(-wheel / 2, y, wheel, TYRE_MM, 2);
  pen.fillStyle = colour("line");
  pen.strokeStyle = colour("muted");
  pen.fill();
  pen.stroke();
  const size = side / 2.5;
  const arrow = [[1.9, 0], [-0.5, 1], [0.1, 0], [-0.5, -1]];
  fill(pen, arrow.map(([x, y]) => [x * size, y * size]), "#eafff6");
}

function drawBeam(pen, sensor, range) {
  const reach = Math.min(range, BEAM_REACH_MM);
  if (!(reach > 0)) return;
  pen.save();
  pen.translate(sensor.x, sensor.y);
  pen.rotate(sensor.aim);
  const glow = pen.createLinearGradient(0, 0, BEAM_REACH_MM, 0);
  glow.addColorStop(0, faded("beam", 0.9));
  glow.addColorStop(1, faded("beam", 0));
  const spot = 1.5 + reach * BEAM_SPREAD;
  fill(pen, [[0, 1.5], [reach, spot], [reach, -spot], [0, -1.5]], glow);
  disc(pen, 0, 0, 3, colour("beam"));
  if (range < BEAM_REACH_MM) disc(pen, reach, 0, 4.5, colour("beam"));
  pen.restore();
}
