// A 3D world drawn by three.js: the balls as one instanced mesh, and a jelly by its skin.

import { World } from "federball";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const world = new World({ dimensions: 3, container: [{ min: [-1, 0, -1], max: [1, 3, 1] }] });
const ballIds = world.fill({ min: [-1, 0, -1], max: [1, 1.2, 1], radius: [0.06, 0.09] });
const jellyId = world.addJelly({ center: [0, 2, 0], radius: 0.4, spacing: 0.12, angularVelocity: [1, 0, 3] });

const scene = new THREE.Scene();
scene.background = new THREE.Color("#0e1120");
const sun = new THREE.DirectionalLight("white", 2.2);
sun.position.set(-2, 4, 3);
const floor = new THREE.Mesh(
  new THREE.BoxGeometry(2.1, 0.05, 2.1),
  new THREE.MeshStandardMaterial({ color: "#343c5e" }),
);
floor.position.y = -0.025;

const balls = new THREE.InstancedMesh(
  new THREE.SphereGeometry(1, 16, 12),
  new THREE.MeshPhongMaterial(),
  ballIds.length,
);
ballIds.forEach((id, index) => balls.setColorAt(index, new THREE.Color().setHSL((id * 0.618) % 1, 0.85, 0.55)));

// The skin's corners are places in `world.positions`, so that array serves as its vertices.
const skin = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(world.skin(jellyId), 1));
const vertices = new THREE.BufferAttribute(world.positions, 3);
skin.setAttribute("position", vertices);
const jelly = new THREE.Mesh(skin, new THREE.MeshPhongMaterial({ color: "#ff6fb5" }));
balls.frustumCulled = jelly.frustumCulled = false;
scene.add(sun, new THREE.HemisphereLight("white", "#343c5e", 1.4), floor, balls, jelly);

const renderer = new THREE.WebGLRenderer({ antialias: true });
const camera = new THREE.PerspectiveCamera(35, 1, 0.1, 100);
camera.position.set(2.6, 3, 4);
const controls = new OrbitControls(camera, renderer.domElement);
controls.target.set(0, 0.6, 0);
controls.update();
document.body.append(renderer.domElement);

function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

const matrix = new THREE.Matrix4();
const timer = new THREE.Timer();
let secondsDue = 0;
renderer.setAnimationLoop(() => {
  // Fixed steps keep the speed the same on every screen.
  secondsDue = Math.min(secondsDue + timer.update().getDelta(), 0.05);
  for (; secondsDue > 0; secondsDue -= 1 / 60) world.step(1 / 60);

  // The arrays are in id order, so the filled balls come first.
  const { positions, radii } = world;
  for (let index = 0; index < balls.count; index++) {
    const radius = radii[index];
    matrix
      .makeScale(radius, radius, radius)
      .setPosition(positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]);
    balls.setMatrixAt(index, matrix);
  }
  vertices.set(positions);
  balls.instanceMatrix.needsUpdate = vertices.needsUpdate = true;
  skin.computeVertexNormals();
  renderer.render(scene, camera);
});
