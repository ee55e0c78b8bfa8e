//! The shapes of both engines are parry's, each from a version of its own.

/// How finely both engines, by default, approximate a round shape that is scaled unevenly.
pub(super) const SUBDIVISIONS: u32 = 10;

/// Implements `Shape` for the `SharedShape` of the module `parry` that is in scope, with the
/// conversions of a `dimension`.
macro_rules! impl_shape {
    ($filter:ty) => {
        const _: () = {
            use bevy::math::{Isometry3d, Vec3, bounding::Aabb3d};
            use parry::{
                math::Pose,
                query::{Ray, ShapeCastOptions, cast_shapes},
                shape::{Ball, SharedShape},
            };
            use $crate::space::{Shape, Touch, Traveller};

            fn of(pose: Isometry3d) -> Pose {
                lower_pose!(pose)
            }

            impl Shape for SharedShape {
                type Filter = $filter;

                fn bounds(&self, pose: Isometry3d) -> Aabb3d {
                    let bounds = self.compute_aabb(&of(pose));
                    Aabb3d { min: lift(bounds.mins).into(), max: lift(bounds.maxs).into() }
                }

                fn volume(&self) -> f32 {
                    self.mass_properties(1.0).mass()
                }

                fn nearest_point(&self, pose: Isometry3d, point: Vec3) -> Vec3 {
                    lift(self.project_point(&of(pose), lower(point), true).point)
                }

                fn met_by(
                    &self,
                    pose: Isometry3d,
                    traveller: Traveller<Self>,
                    direction: Vec3,
                    reach: f32,
                ) -> Option<Touch> {
                    let (own, collider) = (of(pose), Entity::PLACEHOLDER);
                    let direction = lower(direction);
                    let (shape, start, leaves_freely): (&dyn parry::shape::Shape, _, _) =
                        match traveller {
                            Traveller::Point(from) => {
                                let ray = Ray::new(lower(from), direction);
                                let hit = self.cast_ray_and_get_normal(&own, &ray, reach, true)?;
                                let (normal, gap) = (lift(hit.normal), hit.time_of_impact);
                                let place = lift(ray.point_at(gap));
                                return Some(Touch { collider, normal, place, gap });
                            }
                            Traveller::Ball { centre, radius, leaves_freely } => {
                                let start = Pose::from_translation(lower(centre));
                                (&Ball::new(radius), start, leaves_freely)
                            }
                            Traveller::Shape { shape, pose, leaves_freely } => {
                                (&**shape, of(pose), leaves_freely)
                            }
                        };
                    let mut options = ShapeCastOptions::with_max_time_of_impact(reach);
                    options.stop_at_penetration = !leaves_freely;
                    let (still, target) = (lower(Vec3::ZERO), &**self);
                    let hit = cast_shapes(&own, still, target, &start, direction, shape, options);
                    let hit = hit.ok()??;
                    let normal = lift(own.rotation * hit.normal1);
                    let place = lift(own * hit.witness1);
                    Some(Touch { collider, normal, place, gap: hit.time_of_impact })
                }
            }
        };
    };
}
pub(super) use impl_shape;
