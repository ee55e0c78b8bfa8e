//! The shapes of both engines are parry's, each from a version of its own.

/// How finely both engines, by default, approximate a round shape that is scaled unevenly.
pub(super) const SUBDIVISIONS: u32 = 10;

/// Implements `Shape` for the `SharedShape` of the module `parry` that is in scope.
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
                Pose::from_parts(pose.translation.into(), pose.rotation)
            }

            impl Shape for SharedShape {
                type Filter = $filter;

                fn bounds(&self, pose: Isometry3d) -> Aabb3d {
                    let bounds = self.compute_aabb(&of(pose));
                    Aabb3d { min: bounds.mins.into(), max: bounds.maxs.into() }
                }

                fn volume(&self) -> f32 {
                    self.mass_properties(1.0).mass()
                }

                fn nearest_point(&self, pose: Isometry3d, point: Vec3) -> Vec3 {
                    self.project_point(&of(pose), point, true).point
                }

                fn met_by(
                    &self,
                    pose: Isometry3d,
                    traveller: Traveller<Self>,
                    direction: Vec3,
                    reach: f32,
                ) -> Option<Touch> {
                    let (own, collider) = (of(pose), Entity::PLACEHOLDER);
                    let (shape, start, leaves_freely): (&dyn parry::shape::Shape, _, _) =
                        match traveller {
                            Traveller::Point(from) => {
                                let ray = Ray::new(from, direction);
                                let hit = self.cast_ray_and_get_normal(&own, &ray, reach, true)?;
                                let (normal, gap) = (hit.normal, hit.time_of_impact);
                                let place = ray.point_at(gap);
                                return Some(Touch { collider, normal, place, gap });
                            }
                            Traveller::Ball { centre, radius, leaves_freely } => {
                                (&Ball::new(radius), Pose::from_translation(centre), leaves_freely)
                            }
                            Traveller::Shape { shape, pose, leaves_freely } => {
                                (&**shape, of(pose), leaves_freely)
                            }
                        };
                    let mut options = ShapeCastOptions::with_max_time_of_impact(reach);
                    options.stop_at_penetration = !leaves_freely;
                    let (still, target) = (Vec3::ZERO, &**self);
                    let hit = cast_shapes(&own, still, target, &start, direction, shape, options);
                    let hit = hit.ok()??;
                    let (normal, place) = (own.rotation * hit.normal1, own * hit.witness1);
                    Some(Touch { collider, normal, place, gap: hit.time_of_impact })
                }
            }
        };
    };
}
pub(super) use impl_shape;
